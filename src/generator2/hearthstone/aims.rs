//! The situations that version 2 aims at, after those of version 1.

/// The names of patterns in `hearthstone::situations`.
pub const MORE_AIMS: &[&str] = &[
    "wins",
    "nobody has won when the input ends",
    "attacks a hero whose last minion has died in this turn",
    "makes the last attack that a minion has in a turn",
    "attacks with a minion that used up its attacks in its last turn",
    "attacks after another minion has used up its attacks",
    "attacks from where a minion used up its attacks, after a summon has moved that one",
    "attacks from where a minion used up its attacks, after a death",
    "attacks with a minion that was attacked in the last turn",
    "attacks with minion {x} as soon as it has woken",
    "attacks while another minion is asleep",
    "attacks from where a minion arrived asleep, after a summon has moved that one",
    "attacks from where a minion arrived asleep, after a death",
    "attacks a minion that arrived in the last turn, which hits back",
];
