//! Hearthstone games that obey every rule: to order, for suites, and for stress runs.

mod aims;
mod draft;
mod free_play;
mod inputs;
mod sample;
mod seeker;
mod slowest;
mod winning;

pub use self::aims::aims;
pub use self::draft::{Ending, Mix, Request};
pub use self::inputs::{batch_size, candidate, stress_input};
pub use self::sample::sample;
pub use self::slowest::slowest;

use self::draft::{draft, not_found};
use self::seeker::Seeker;
use crate::error::{Poll, Result};
use crate::hearthstone::situations::Situations;
use crate::hearthstone::{Command, Spec};
use crate::random::Random;

/// The commands kept for winning at the first attempt. Each further attempt keeps twice as many.
const FIRST_RESERVE: usize = 8;
const ATTEMPTS: usize = 60;

/// A game within `spec` that meets the request.
pub fn to_order(
    spec: &Spec,
    request: &Request,
    random: &mut Random,
    poll: Poll,
) -> Result<Vec<Command>> {
    let no_aims = Situations::of_patterns(spec, []);
    let policy = |random: &mut Random| Seeker::new(spec, request, &no_aims, random);
    let reserves = (0..ATTEMPTS).map(|attempt| FIRST_RESERVE.saturating_mul(1 << attempt.min(30)));
    draft(spec, request, reserves, policy, random, poll)?.ok_or_else(|| not_found(request))
}
