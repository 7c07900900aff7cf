//! The judges' inputs and outputs, one to a file, on one shared scanner.

mod cf546c;
mod codingame;
pub mod csp;
mod drunkard;
mod scanner;
mod text;
mod uva1145;
pub mod war;

pub use scanner::{Cursor, Scanner, Span};
pub use text::{Reading, as_written, decode, lossy};

/// The War format of this name.
pub fn war_format(name: &str) -> Option<&'static dyn war::Format> {
    Some(match name {
        "uva1145" => &uva1145::Uva1145,
        "cf546c" => &cf546c::Cf546c,
        "drunkard" => &drunkard::Drunkard,
        "codingame-war" => &codingame::CodinGame,
        _ => return None,
    })
}
