//! The `cardsim._core` module. Bindings only convert; `python/cardsim/_core.pyi` types them.

mod bulk;
mod convert;
mod errors;
mod hearthstone_game;
mod hearthstone_generator;
mod hearthstone_problem;
mod hearthstone_values;
mod interrupt;
mod probes;
mod random;
mod registered;
mod scanner;
mod search;
mod steered;
mod war_game;
mod war_problem;
mod war_search;
mod war_testdata;
mod war_values;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::bulk::{
        census, deck_deal, kernels, play_each, shuffled_cards, simulate, simulate_each,
    };
    #[pymodule_export]
    use super::errors::register_errors;
    #[pymodule_export]
    use super::hearthstone_game::{HearthstoneGame, HearthstonePlayOuts};
    #[pymodule_export]
    use super::hearthstone_generator::HearthstoneGenerator;
    #[pymodule_export]
    use super::hearthstone_problem::HearthstoneProblem;
    #[pymodule_export]
    use super::hearthstone_values::{Commands, Snapshot, register_commands, register_hearthstone};
    #[pymodule_export]
    use super::interrupt::{Stop, stack_size};
    #[pymodule_export]
    use super::probes::Probes;
    #[pymodule_export]
    use super::random::Random;
    #[pymodule_export]
    use super::scanner::{Scanner, text_of};
    #[pymodule_export]
    use super::search::Search;
    #[pymodule_export]
    use super::war_game::{WarGame, deal, hand, play};
    #[pymodule_export]
    use super::war_problem::{Deals, WarProblem};
    #[pymodule_export]
    use super::war_search::{find, longest_ancestor, predecessors};
    #[pymodule_export]
    use super::war_testdata::{WarGenerator, WarTestData};
    #[pymodule_export]
    use super::war_values::register_war;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const DEFAULT_BUDGET: u64 = crate::war::DEFAULT_BUDGET;
    #[pymodule_export]
    const DEFAULT_PATIENCE: u64 = crate::war::generate::DEFAULT_PATIENCE;
    #[pymodule_export]
    const MAX_HAND: usize = crate::war::MAX_HAND;
    #[pymodule_export]
    const MAX_ATTACKS: usize = crate::hearthstone::MAX_ATTACKS;
    #[pymodule_export]
    const MAX_COMMANDS: i64 = crate::hearthstone::MAX_COMMANDS;
    #[pymodule_export]
    const MAX_ROW: usize = crate::hearthstone::MAX_ROW;
    #[pymodule_export]
    const MAX_STAT: i64 = crate::hearthstone::MAX_STAT;
}
