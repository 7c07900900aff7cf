//! The commands of a game so far. Copies share their past, so a copy costs the same at any length.

use std::iter::successors;
use std::sync::Arc;

use super::Command;

/// A list of commands that grows at its end.
#[derive(Clone, Default)]
pub struct History(Option<Arc<(Command, History)>>);

impl History {
    /// Adds a command.
    #[inline]
    pub fn push(&mut self, command: Command) {
        self.0 = Some(Arc::new((command, Self(self.0.take()))));
    }

    /// The commands, oldest first.
    pub fn commands(&self) -> Vec<Command> {
        let links = successors(self.0.as_deref(), |(_, earlier)| earlier.0.as_deref());
        let mut commands: Vec<_> = links.map(|&(command, _)| command).collect();
        commands.reverse();
        commands
    }
}

impl Drop for History {
    /// A loop, since dropping a long list link by link would overflow the stack.
    fn drop(&mut self) {
        while let Some((_, mut earlier)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}
