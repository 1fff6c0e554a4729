//! Finds pairs of bots that choose the same unusual moves in a fixed set of test positions.

use std::collections::HashMap;

use super::Similarity;
use super::source::Index;

/// Two bots are *twins* if their moves differ in at most this many test positions. A copy with one
/// slightly changed weight typically differs this little.
const TWIN_DIFFERENCES: usize = 1;
/// Twin bots are *isolated* if every other bot's moves differ from theirs in more than this many
/// test positions.
const NEIGHBOUR_DIFFERENCES: usize = 8;
/// The number of unusual moves that twin bots must share to be reported, if they also share unusual
/// code. Two students may well pick the same ideas and weights, but seldom write the same code too.
const MIN_UNUSUAL_WITH_CODE: usize = 8;
/// The number of unusual moves that isolated twin bots must share to be reported, whatever their
/// code.
const MIN_UNUSUAL_ISOLATED: usize = 28;

/// Finds the pairs of bots that play suspiciously alike, and returns each pair in both orders. A
/// move is unusual if neither a starter bot nor most of the class chooses it.
pub(super) fn alike(class: &[Vec<i8>], starters: &[Vec<i8>], sources: &Index) -> Vec<Similarity> {
    let mut makers = HashMap::<_, usize>::new();
    for choice in class.iter().flat_map(|choices| choices.iter().copied().enumerate()) {
        *makers.entry(choice).or_default() += 1;
    }
    let most = (class.iter().filter(|choices| !choices.is_empty()).count() / 2).max(2);
    let is_unusual = |probe: usize, choice: i8| {
        makers[&(probe, choice)] <= most && starters.iter().all(|it| it.get(probe) != Some(&choice))
    };
    let within = |differences| -> Vec<_> {
        class.iter().map(|own| near(own, class, differences, sources.few)).collect()
    };
    let (twins, neighbours) = (within(TWIN_DIFFERENCES), within(NEIGHBOUR_DIFFERENCES));
    // Ignore very short bots, such as a greedy one, which many students would write independently.
    let is_isolated = |bot: usize| twins[bot] == neighbours[bot] && sources.is_substantial(bot);

    let mut found = Vec::new();
    for (one, own_twins) in twins.iter().enumerate() {
        for &other in own_twins.iter().filter(|&&it| it != one && twins[it].contains(&one)) {
            let pairs = class[one].iter().zip(&class[other]).enumerate();
            let same: Vec<_> = pairs.filter(|(_, (a, b))| a == b).collect();
            let unusual =
                same.iter().filter(|(probe, (choice, _))| is_unusual(*probe, **choice)).count();
            if (unusual >= MIN_UNUSUAL_WITH_CODE && sources.have_traces([one, other]))
                || (unusual >= MIN_UNUSUAL_ISOLATED && is_isolated(one) && is_isolated(other))
            {
                let (same, all) = (same.len(), class[one].len());
                let evidence = format!(
                    "the same move in {same} of {all} test positions, including {unusual} moves \
                     that most of the class did not choose"
                );
                found.push((one, other, evidence));
            }
        }
    }
    found
}

/// The indices of the bots whose moves differ from `own` in at most `differences` positions.
/// Returns no bots if there are more than `few`, because such a way of playing is common.
fn near(own: &[i8], class: &[Vec<i8>], differences: usize, few: usize) -> Vec<usize> {
    let is_near = |other: &[i8]| {
        other.len() == own.len()
            && own.iter().zip(other).filter(|(a, b)| a != b).nth(differences).is_none()
    };
    let near: Vec<_> =
        (0..class.len()).filter(|&other| is_near(&class[other])).take(few + 1).collect();
    if near.len() > few { Vec::new() } else { near }
}
