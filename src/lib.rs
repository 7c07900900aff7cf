//! Engines, generators and judges' formats for the contest card games War and Hearthstone.
//!
//! The supported interface is the Python package; `docs/code-map.md` shows how the parts fit.

pub mod error;
pub mod formats;
pub mod hearthstone;
#[cfg(feature = "python")]
mod python;
pub mod random;
pub mod shrinking;
pub mod steering;
pub mod war;
