//! Generator version 1: all that draws random numbers for released seeds. It is frozen.

pub mod hearthstone;
pub mod war;
