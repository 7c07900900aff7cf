//! The situations that version 2 aims at.

use crate::generator1;
use crate::war::testdata::{Close, Records, Situation};
use crate::war::{Player, RunOut, Spec, Verdict};

/// Version 1's situations as far as the `quick` search's records go, adapted to a shortened war,
/// and any verdict that only the `full` search has found.
pub fn aims(spec: &Spec, quick: &Records, full: &Records) -> Vec<Situation> {
    let mut aims = generator1::war::aims(spec, quick);
    let is_rare = |verdict| quick.distance(verdict).is_none() && full.distance(verdict).is_some();
    aims.extend(is_rare(Verdict::Draw).then_some(Situation::Draw));
    aims.extend(is_rare(Verdict::Endless).then_some(Situation::Closes(Close::Endless)));
    if spec.rules.run_out == RunOut::Shortens && spec.rules.face_down > 0 {
        let can_close = |close| close != Close::BothRunOut || spec.both_can_run_out();
        aims.retain(|&aim| match aim {
            // Whoever has a card left after a tie plays on.
            Situation::RunsOutHolding(..) => false,
            Situation::Closes(close) => can_close(close),
            Situation::Follows(first, next) => can_close(first) && can_close(next),
            _ => true,
        });
        if spec.deepest_tie() > 0 {
            aims.extend(Player::BOTH.map(Situation::WinsShortenedWar));
        }
    }
    aims
}
