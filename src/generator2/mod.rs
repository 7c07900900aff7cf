//! Generator version 2, which serves every problem. Once released, it is frozen as version 1 is.

pub mod hearthstone;
pub mod war;
