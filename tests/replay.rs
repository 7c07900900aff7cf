//! An input that the search has kept can be made again from its recipe.

use cardsim::steering::{Draws, Replay, Search, Steering, Trace};

const KINDS: u64 = 5;

/// Makes a draw of one kind, and writes it down.
fn draw(draws: &mut dyn Draws, kind: u64) -> String {
    let part = |item, which| (item / (which + 1)) as u64;
    match kind {
        0 => draws.number(-3, 1 << 30).to_string(),
        1 => draws.fraction().to_string(),
        2 => draws.item(13, &part).to_string(),
        3 => format!("{:?}", draws.order(20, 20, &part)),
        _ => format!("{:?}", draws.order(52, 5, &part)),
    }
}

/// An input whose length depends on its size and on its first draw.
fn generate<D: Draws>(draws: &mut D, size: f64, at: impl Fn(&mut D, u64)) -> String {
    at(draws, KINDS);
    let count = draws.number(0, 2 + (size * 30.0) as usize);
    let mut text = draws.seed().to_string();
    for kind in (0..KINDS).cycle().take(count) {
        at(draws, kind);
        text += &format!(" {}", draw(draws, kind));
    }
    text
}

#[test]
fn each_kept_input_is_made_again() {
    let mut search = Search::new(1, true);
    let mut texts = Vec::new();
    for _ in 0..500 {
        let mut steering = search.steering(1.0);
        let size = steering.size();
        let text = generate(&mut steering, size, |it: &mut Steering, site| assert!(it.at(site, 0)));
        assert!(search.add(Some(steering), (0, 1), 0, Trace::default(), (text.clone(), "", &[])));
        texts.push(text);
    }
    for text in texts {
        let (size, record) = search.recipe(&text).unwrap();
        assert_eq!(generate(&mut Replay::new(&record), size, |_, _| ()), text);
    }

    assert!(search.add(None, (0, 1), 0, Trace::default(), ("one deal".into(), "", &[])));
    assert_eq!(search.recipe("one deal"), None);
    assert_eq!(search.recipe("never seen"), None);
}

#[test]
fn a_record_that_is_short_or_does_not_fit_still_gives_valid_draws() {
    for record in [&[][..], &[7; 13], &[255; 80]] {
        let shuffles = || {
            let mut replay = Replay::new(record);
            [(); 3].map(|()| replay.order(20, 20, &|_, _| 0))
        };
        assert_eq!(shuffles(), shuffles());
        assert_ne!(shuffles()[1], shuffles()[2]);
        for mut order in shuffles() {
            order.sort();
            assert_eq!(order, Vec::from_iter(0..20));
        }
    }
}
