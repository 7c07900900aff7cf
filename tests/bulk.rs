//! Every path of bulk play against the plain engine. CI also runs this for Arm, under qemu.

use std::array::from_fn;
use std::cell::RefCell;
use std::cmp::Reverse;

use cardsim::random::Random;
use cardsim::war::bulk::{Batch, DealList, Fate, Path, Seeded, Shuffled, Simulator, census};
use cardsim::war::{
    Budget, Card, DEFAULT_BUDGET, Deck, PickUp, Rules, RunOut, Verdict, play, play_within,
};

const PICK_UPS: [PickUp; 5] =
    [PickUp::Natural, PickUp::LoserFirst, PickUp::AFirst, PickUp::Sorted, PickUp::AsPlayed];
const WON_PILE: PickUp = PickUp::WonPile(Random::UNSEEDED);
const SHUFFLES: [PickUp; 2] = [PickUp::Random(Random::UNSEEDED), WON_PILE];
const RUN_OUTS: [RunOut; 4] = [RunOut::Loses, RunOut::Draw, RunOut::Shortens, RunOut::LastCard];

fn assert_paths_agree(batch: &impl Batch, rules: Rules, budget: u64) {
    assert_paths_agree_within(batch, rules, budget, u64::MAX);
}

/// Checks the outcomes, fates and ties of every path, or else which deal is the first to be undecided.
fn assert_paths_agree_within(batch: &impl Batch, rules: Rules, budget: u64, max_rounds: u64) {
    let budget = Budget::of(budget);
    let plainly = |index| {
        let ([a, b], rules) = (batch.deal(index), batch.rules(rules, index));
        play_within([&a, &b], &rules, max_rounds, budget).map_err(|error| (index, error))
    };
    let outcomes: Result<Vec<_>, _> = (0..batch.count()).map(plainly).collect();
    let fates =
        outcomes.clone().map(|outcomes| outcomes.into_iter().map(Fate::from).enumerate().collect());
    let ties_on = |path| {
        let ties = RefCell::default();
        let simulator = Simulator { rules, path, budget, max_rounds, ties: Some(&ties) };
        simulator.fates(batch, |_, _| {}).map(|()| ties.take().iter().collect::<Vec<_>>())
    };
    assert_eq!(ties_on(Path::fastest()), ties_on(Path::PLAIN), "{rules:?}");
    for path in Path::available().into_iter().filter(|&path| path != Path::PLAIN) {
        let simulator = Simulator { rules, path, budget, max_rounds, ties: None };
        let mut seen = Vec::new();
        assert_eq!(simulator.outcomes(batch), outcomes, "{path:?} {rules:?}");
        let played = simulator.fates(batch, |index, fate| seen.push((index, fate)));
        seen.sort_by_key(|&(index, _)| index);
        assert_eq!(played.map(|()| seen), fates, "{path:?} {rules:?}");
    }
}

fn shuffled(ranks: usize, suits: usize, count: usize) -> Shuffled {
    Shuffled { deck: Deck { ranks, suits, lowest: 0 }, seed: 1, start: 7, count }
}

fn random_rules(random: &mut Random) -> Rules {
    let low = random.below(3) as Card;
    Rules {
        face_down: *random.pick(&[0, 0, 0, 1, 2, 3, 6, 7, 8, 40]),
        pick_up: *random.pick(&PICK_UPS),
        run_out: *random.pick(&RUN_OUTS),
        upset: random.one_in(3).then(|| (low, low + 1 + random.below(3) as Card)),
    }
}

fn random_deals(random: &mut Random, count: usize, most_cards: usize, ranks: usize) -> DealList {
    let mut deals = DealList::default();
    for _ in 0..count {
        let [a, b] = [(); 2].map(|()| -> Vec<_> {
            (0..=random.below(most_cards)).map(|_| random.below(ranks) as Card).collect()
        });
        deals.push([&a, &b]);
    }
    deals
}

#[test]
fn whole_decks_under_every_rule() {
    for pick_up in PICK_UPS.into_iter().chain(SHUFFLES) {
        for run_out in RUN_OUTS {
            for (face_down, upset) in [(0, None), (0, Some((0, 2))), (1, None), (3, Some((1, 2)))] {
                let rules = Rules { face_down, pick_up, run_out, upset };
                for (ranks, suits) in [(3, 4), (11, 1), (5, 4), (1, 5)] {
                    assert_paths_agree(&shuffled(ranks, suits, 70), rules, DEFAULT_BUDGET);
                }
            }
        }
    }
}

#[test]
fn uneven_hands_under_random_rules() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let (most_cards, ranks) = (1 + random.below(14), 1 + random.below(9));
        let deals = random_deals(&mut random, 40, most_cards, ranks);
        assert_paths_agree(&deals, random_rules(&mut random), 200_000);
    }
}

#[test]
fn shuffles_under_random_rules_and_budgets() {
    let mut random = Random::new(6);
    for seed in 0..400 {
        let (most_cards, ranks) = (1 + random.below(30), 1 + random.below(14));
        let deals = random_deals(&mut random, 70, most_cards, ranks);
        let rules = Rules { pick_up: *random.pick(&SHUFFLES), ..random_rules(&mut random) };
        let budget = *random.pick(&[300, 20_000, 20_000]);
        assert_paths_agree(&Seeded { deals, seed, start: 5 }, rules, budget);
    }
    for pick_up in SHUFFLES {
        for (ranks, suits) in [(13, 12), (126, 1), (127, 1), (1, 127), (2, 63), (2, 64)] {
            let rules = Rules { pick_up, ..Rules::UVA1145 };
            assert_paths_agree(&shuffled(ranks, suits, 6), rules, DEFAULT_BUDGET);
        }
    }
}

#[test]
fn the_most_rounds_stop_the_same_games() {
    let mut random = Random::new(7);
    for max_rounds in 0..150 {
        let mut rules = random_rules(&mut random);
        if random.one_in(3) {
            rules.pick_up = *random.pick(&SHUFFLES);
        }
        let (ranks, suits) = *random.pick(&[(7, 1), (11, 1), (3, 4), (5, 3), (8, 4)]);
        assert_paths_agree_within(&shuffled(ranks, suits, 70), rules, u64::MAX, max_rounds);
    }
}

#[test]
fn games_that_fill_their_room_many_times() {
    for (ranks, suits) in [(13, 8), (64, 1), (255, 1), (256, 1), (2, 150)] {
        assert_paths_agree(&shuffled(ranks, suits, 6), Rules::UVA1145, DEFAULT_BUDGET);
    }
    let rules = Rules { pick_up: PickUp::AFirst, ..Rules::UVA1145 };
    assert_paths_agree(&shuffled(13, 4, 20), rules, DEFAULT_BUDGET);
}

#[test]
fn hands_of_every_size_up_to_the_largest_and_beyond() {
    let mut random = Random::new(2);
    for cards in [1_900, 2_100, 5_000, 11_000, 16_291, 16_292, 16_293, 70_000] {
        let mut deals = DealList::default();
        for size in [cards / 3, cards / 2, cards - 1] {
            // One hand has all the high cards, so it soon grows to the size of the deal.
            let a: Vec<_> = (0..size).map(|_| 200 + random.below(50) as Card).collect();
            let b: Vec<_> = (size..cards).map(|_| random.below(50) as Card).collect();
            deals.push([&a, &b]);
            deals.push([&b, &a]);
        }
        assert_paths_agree(&deals, Rules::UVA1145, 500_000);
    }
}

#[test]
fn a_small_budget_stops_at_the_same_deal() {
    let mut random = Random::new(3);
    for budget in 1..400 {
        let deals = random_deals(&mut random, 6, 6, 12);
        assert_paths_agree(&deals, random_rules(&mut random), budget);
    }
}

#[test]
fn dealing_side_by_side_gives_the_same_deals() {
    for (ranks, suits) in [(1, 1), (1, 6), (2, 1), (8, 4), (5, 3), (13, 10), (255, 1), (129, 2)] {
        let batch = shuffled(ranks, suits, 150);
        let cards: Vec<_> = (0..batch.count).flat_map(|index| batch.deal(index).concat()).collect();
        for path in Path::available() {
            assert_eq!(batch.cards(path), cards, "{path:?} {ranks}x{suits}");
        }
    }
}

#[test]
fn endings_are_the_games_that_end_within_the_budget() {
    let mut random = Random::new(4);
    for _ in 0..40 {
        let (rules, budget) = (random_rules(&mut random), Budget::of(1 + random.below(300) as u64));
        let batch = shuffled(7, 3, 100);
        let ending = |index| {
            let [a, b] = batch.deal(index);
            play([&a, &b], &rules, budget).ok().filter(|outcome| outcome.cycle().is_none())
        };
        let expected: Vec<_> = (0..batch.count).map(ending).collect();
        for path in Path::available() {
            let mut seen = vec![None; batch.count];
            let simulator = Simulator::new(rules, path, budget);
            simulator.endings(&batch, |index, outcome| seen[index] = Some(outcome)).unwrap();
            assert_eq!(seen, expected, "{path:?} {rules:?}");
        }
    }
}

#[test]
fn a_census_of_any_range_in_any_parts_counts_each_deal_once() {
    let mut random = Random::new(5);
    for (ranks, suits) in [(1, 4), (2, 1), (2, 5), (4, 2), (6, 1), (3, 3)].repeat(15) {
        let (deck, rules) = (Deck { ranks, suits, lowest: 0 }, random_rules(&mut random));
        let simulator = Simulator::new(rules, Path::fastest(), Budget::of(DEFAULT_BUDGET));
        let deals = deck.deals().unwrap();
        let mut cuts =
            [0; 3].map(|_| random.within(&(-99..=deals as i64 + 99)).clamp(0, deals as i64) as u64);
        cuts.sort_unstable();
        let [start, middle, stop] = cuts;

        let (mut counts, mut rounds, mut longest) = ([0; 4], 0, None);
        for index in start..stop {
            let [a, b] = deck.split(&deck.arrangement(index).unwrap());
            let outcome = play([&a, &b], &rules, simulator.budget).unwrap();
            counts[outcome.verdict() as usize] += 1;
            rounds += outcome.cycle().map_or(outcome.rounds, |(_, period)| period);
            if outcome.cycle().is_none() {
                longest = longest.max(Some((outcome.rounds, Reverse(index))));
            }
        }

        let parts = [start..middle, middle..stop]
            .map(|part| census(&simulator, deck, start..stop, part).unwrap());
        let games = parts.iter().flat_map(|part| part.lengths.iter().chain(part.periods.iter()));
        let records = parts.iter().filter_map(|part| part.longest);
        assert_eq!(from_fn(|verdict| parts[0].counts[verdict] + parts[1].counts[verdict]), counts);
        assert_eq!(games.map(|(rounds, games)| rounds * games).sum::<u64>(), rounds);
        assert_eq!(records.map(|(index, rounds)| (rounds, Reverse(index))).max(), longest);
    }
}

/// OEIS A400411.
#[test]
fn endless_deals_of_distinct_cards() {
    let (rules, budget) = (Rules::UVA1145, Budget::of(DEFAULT_BUDGET));
    for path in Path::available() {
        for (ranks, endless) in (1..).zip([0, 0, 0, 0, 30, 0, 2304]) {
            let deck = Deck { ranks, suits: 1, lowest: 0 };
            let all = 0..deck.deals().unwrap();
            let summary = census(&Simulator::new(rules, path, budget), deck, all.clone(), all);
            assert_eq!(summary.unwrap().counts[Verdict::Endless as usize], endless);
        }
    }
}

#[test]
#[cfg(target_arch = "aarch64")]
fn arm_has_its_own_path() {
    assert_eq!(Path::fastest().name(), "neon");
}

#[test]
fn the_first_of_many_games_that_outlast_a_large_budget_is_the_failure() {
    let rules = Rules { pick_up: PickUp::AsPlayed, ..Rules::UVA1145 };
    let (batch, budget) = (shuffled(13, 4, 12), 1_500_000);
    let simulator = Simulator::new(rules, Path::fastest(), Budget::of(budget));
    assert!(simulator.outcomes(&batch).is_err());
    assert_paths_agree(&batch, rules, budget);
}
