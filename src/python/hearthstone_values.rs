//! Hearthstone's values on their way between Rust and Python.

use pyo3::prelude::*;

use super::convert::{from_attributes, range};
use crate::hearthstone;

from_attributes!(hearthstone::Rules { hero_health, row_size, shielded, lenient });
from_attributes!(hearthstone::Spec {
    rules,
    commands: range,
    attack: range,
    health: range,
    append_only,
    attacks,
    deaths
});
