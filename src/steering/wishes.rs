//! Choosing a subtask's cases: what is wished for, in order, and why each case was taken.

use std::cmp::Reverse;
use std::collections::HashSet;

use self::Quota::{InAll, More, Results, Words};
use super::choice::Choice;
use super::cover::Cover;
use super::enlarging::{FEW, MIDDLING};
use super::search::{Input, LENGTH, RICHNESS, STEPS, Search, TOTAL, WIDE};
use super::trace::Label;

/// One case in so many is a plain call of `generate`, which some mistakes need.
const PLAIN_ONE_IN: usize = 5;
/// Among so many of the richest inputs, some differ enough from each other.
const RICHEST: usize = 6;
/// No solution is slow on fewer words than this, whatever their shape.
const LEAST_SHAPE: usize = 100;
const PLAIN: &str = "a plain call of generate";
const ONE_DEAL: &str = "one deal at the limits";

/// How many cases a wish gets at most.
#[derive(Clone, Copy)]
enum Quota {
    More(usize),
    /// With those of the earlier wishes.
    InAll(usize),
    /// As `InAll`, but only while the cases lack words that plain ones would have.
    Words(usize),
    /// As `More`, each with a special or common result that no other case has.
    Results(usize),
}

fn one_if(is_wanted: bool) -> Quota {
    More(usize::from(is_wanted))
}

type Wanted<'a> = &'a dyn Fn(&Input) -> bool;

impl Search {
    /// Up to `count` inputs that are `allowed`, each with why it was chosen. About `full` of them
    /// are at the limits, and `middling` of them between those and the search's scale.
    ///
    /// `places` says where each probe stands.
    pub fn choose(
        &self,
        (count, full, middling): (usize, usize, usize),
        needs_shortest: bool,
        places: &[String],
        mut allowed: impl FnMut(&str) -> bool,
    ) -> Vec<(&str, String)> {
        let mut choice = Choice::new(self);
        choice.match_plain(count);
        let is_full = |input: &Input| self.is_full(input);
        let is_enlarged = self.enlarges_slowest.is_some();
        choice.add_shapes(|input| is_full(input) && input.volume >= LEAST_SHAPE, is_enlarged);
        // With few cases, one that nearly holds a record and has much else is the better.
        // But only the very largest answer may overflow.
        let holds_record = |of| {
            let best = self.inputs.iter().map(|input| input.count(of)).max().unwrap_or(0);
            let slack = if count > FEW || of == TOTAL { 0 } else { best / 16 };
            move |input: &Input| input.count(of) >= best - slack
        };
        let shortest = self.inputs.iter().map(|input| input.text.len()).min().unwrap_or(0);
        let is_shortest = |input: &Input| input.text.len() == shortest;
        let wide = self.inputs.iter().filter(|input| is_full(input)).map(|it| it.count(WIDE));
        let widest = wide.max().unwrap_or(0);
        let is_one_deal = |input: &Input| input.is_wide() && is_full(input);
        let chance = self.inputs.iter().filter(|input| input.is_chance);
        let most = chance.map(|it| it.volume).max().unwrap_or(0);
        let is_usual = |input: &Input| input.is_chance && 4 * input.volume >= most;
        let fullest = self.inputs.iter().filter(|it| it.is_plain()).map(|it| it.volume).max();
        let is_fullest_plain =
            |input: &Input| input.is_plain() && Some(input.volume + input.volume / 64) >= fullest;
        let richest = self.richest();
        let is_rich = |input: &Input| richest.contains(&input.text.as_str());
        let is_large = self.limits.volume >= LEAST_SHAPE;
        let is_slow = self.enlarges_slowest.unwrap_or_else(|| self.has_slow_inputs());
        // How many, why, and of which inputs. With no reason given, the rarest feature is named.
        let wishes: &[(Quota, &str, Wanted)] = &[
            (one_if(count > FEW || is_slow), "the most steps of answer", &holds_record(STEPS)),
            (More(1), ONE_DEAL, &|input| is_one_deal(input) && input.count(WIDE) == widest),
            // Else a few cases would all be extremes, whose answers are often trivial.
            (one_if(count > 2), PLAIN, &is_fullest_plain),
            (one_if(count > 3 && is_large), "the largest answer", &holds_record(TOTAL)),
            (one_if(count > FEW), "the longest input", &holds_record(LENGTH)),
            (More(full.saturating_sub(1) / 2), ONE_DEAL, &is_one_deal),
            (InAll(full), "at the limits", &is_full),
            (More(middling), "a middling size", &|input| MIDDLING.contains(&input.recipe.size)),
            (Words(FEW.max(count / 2)), "many values that the other cases lack", &|_| true),
            (one_if(count > 4 && needs_shortest), "the shortest input", &is_shortest),
            (Results(2 * usize::from(count > 4)), "an answer that the other cases lack", &|_| true),
            (More((count / 2).min(3)), "many things happen in it", &is_rich),
            // At the limits a generator may be far from its usual self: all graphs trees, say.
            (More((count / PLAIN_ONE_IN).max(2.min(count / 3))), PLAIN, &is_usual),
            (InAll(count), "", &|_| true),
        ];
        let mut chosen: Vec<(&str, String)> = Vec::new();
        for &(quota, why, wanted) in wishes {
            let mut queue = choice.queue(wanted);
            let end = count.min(match quota {
                More(more) | Results(more) => chosen.len() + more,
                InAll(all) | Words(all) => all,
            });
            while chosen.len() < end
                && (!matches!(quota, Words(_)) || choice.owes_words())
                && let Some(best) = queue.pop(|index| choice.gain(index))
            {
                let input = &self.inputs[best];
                let is_new = chosen.iter().all(|each| each.0 != input.text)
                    && (!matches!(quota, Results(_)) || choice.owes_result(input));
                if is_new && allowed(&input.text) {
                    let why = match why {
                        "" => self.reason(input, &choice.cover, places, &chosen),
                        _ => why.into(),
                    };
                    chosen.push((&input.text, why));
                    choice.take(best);
                }
            }
            if let Words(_) = quota {
                choice.words_owed = 0;
            }
        }
        chosen
    }

    /// The richest inputs. Of those that differ only in a few draws, it takes one.
    fn richest(&self) -> Vec<&str> {
        let mut inputs = Vec::from_iter(&self.inputs);
        inputs.sort_by_key(|input| Reverse(input.count(RICHNESS)));
        let mut origins = HashSet::new();
        inputs.retain(|input| origins.insert(input.recipe.origin));
        inputs.iter().take(RICHEST).map(|input| input.text.as_str()).collect()
    }

    /// Breeds from now on from the inputs that `count` cases would be, so that they gain features.
    pub fn favour(&mut self, count: usize) {
        let chosen = self.choose((count, 0, 0), false, &[], |_| true);
        let inputs = self.inputs.iter().filter(|input| chosen.iter().any(|it| it.0 == input.text));
        self.favourites = inputs.map(|input| input.recipe.clone()).collect();
    }

    /// The rarest thing with a name that an input adds, and that no case is `chosen` for already.
    fn reason(
        &self,
        input: &Input,
        cover: &Cover,
        places: &[String],
        chosen: &[(&str, String)],
    ) -> String {
        let labelled = input.features.iter().filter_map(|&feature| {
            let known = &self.known[feature as usize];
            let label = match known
                .label
                .as_ref()
                .filter(|_| 2 * known.inputs < self.inputs.len() as u32)?
            {
                Label::Named(name) => name.clone(),
                &Label::Branch(probe, side) => {
                    format!(
                        "the test on {} {}",
                        places.get(probe)?,
                        if side { "holds" } else { "fails" }
                    )
                }
            };
            let rarity = cover.0[feature as usize] / u64::from(known.inputs);
            chosen.iter().all(|case| case.1 != label).then_some((rarity, label))
        });
        let rarest = labelled.max_by_key(|each| each.0);
        rarest.map_or("a mix of values that the other cases lack".into(), |each| each.1)
    }
}
