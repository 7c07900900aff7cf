//! The core without Python: fast paths against plain ones, and published figures.

use cardsim::error::uninterrupted;
use cardsim::formats::{Reading, Scanner, csp};
use cardsim::hearthstone::generate::{Ending, Mix, Request, to_order};
use cardsim::hearthstone::{self, Player};
use cardsim::random::Random;
use cardsim::shrinking::drop_runs;

#[test]
fn the_short_cut_for_numbers_agrees_with_the_standard_parser() {
    let mut random = Random::new(1);
    for _ in 0..100_000 {
        let word: String = (0..=random.below(6))
            .map(|_| *random.pick(&['0', '1', '5', '9', '9', '-', '/', ':', 'é']))
            .collect();
        let text = format!("n {word}\nand some more");
        for reading in [Reading::Forgiving, Reading::Exact] {
            let mut scanner = Scanner::new(&text, reading);
            scanner.word("n").unwrap();
            let canonical =
                |number: &i64| reading == Reading::Forgiving || number.to_string() == word;
            assert_eq!(
                scanner.integer("x", i64::MIN..=i64::MAX).ok(),
                word.parse().ok().filter(canonical),
                "{word}"
            );
        }
    }
}

#[test]
fn a_generated_game_is_written_validated_and_read_back() {
    let rules = hearthstone::Rules::OFFICIAL;
    let spec = hearthstone::Spec {
        rules,
        commands: 0..=1000,
        attack: 0..=100,
        health: 1..=100,
        append_only: false,
        attacks: true,
        deaths: true,
    };
    let ending = Ending::Win { winner: Player::Second, health: Some(-1) };
    let mix = Mix { summon: 3, attack: 4, end: 2 };
    let request = Request { length: 500, ending, mix, aimed: true };
    let commands = to_order(&spec, &request, &mut Random::new(1), &uninterrupted).unwrap();
    let (text, mut read) = (csp::write(&commands), Vec::new());
    let keep = |command| read.push(command);
    let game = csp::play(&spec, text.as_bytes(), Reading::Exact, &uninterrupted, keep).unwrap();
    assert_eq!((read, game.side(Player::First).hero), (commands, -1));
}

#[test]
fn dropping_runs_leaves_only_what_is_needed() {
    let needed = |items: &[u32]| Ok(items.contains(&3) && items.contains(&777));
    assert_eq!(drop_runs((0..1000).collect(), needed).unwrap(), [3, 777]);
}
