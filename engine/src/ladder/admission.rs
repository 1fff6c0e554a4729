//! Adds bots to a ladder: checks each bot, copies its files, and prepares its placement games.

use std::fs;
use std::path::{Path, PathBuf};

use crate::bot::Bot;
use crate::settings::Settings;
use crate::tournament::{Lineup, Seat, Unfit};
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::hint::Hint;
use reversi_arena::ladder::{BotVersion, Change, Origin, RUNGS};
use reversi_arena::schedule::MAX_BOTS;
use reversi_arena::time::TimeControl;

use super::copy::{self, Original};
use super::field::Field;
use super::store::Store;

/// The outcome of trying to add one bot to a ladder.
pub enum Admission {
    /// The bot is new or has changed, and was added with this entry.
    Added(BotVersion),
    /// The bot had been retired, and was added again with this entry.
    Returned(BotVersion),
    /// The bot is identical to its latest version in the ladder, which has this entry.
    Unchanged(BotVersion),
    /// The bot was not added, for this reason.
    Refused(Error),
}

/// A ladder to which bots were just added. Their [placement games](Field::place) are still to be
/// played.
pub struct Joined {
    pub store: Store,
    pub field: Field,
    /// Each bot's name, with the outcome of adding the bot.
    pub admissions: Vec<(String, Admission)>,
}

/// Adds each bot that is new or has changed, and creates the ladder if there is none. A bot that
/// cannot play is refused, and the other bots are still added. No bot may read the files in
/// `outsiders`.
pub fn add(
    folder: &Path,
    bots: &[Bot],
    outsiders: &[PathBuf],
    settings: &Settings,
) -> Result<Joined> {
    super::check_goal(settings)?;
    let store = Store::open(folder, settings.game)?;
    let settings =
        &store.as_ref().map_or_else(|| Ok(settings.clone()), |it| it.apply_limits(settings))?;
    let game = store.as_ref().map(|it| it.ladder().game()).or(settings.game);
    let private: Vec<_> = outsiders.iter().cloned().chain(folder.canonicalize()).collect();
    let lineup =
        Lineup::new(bots, &private, &Settings { game, ..settings.clone() }, Unfit::Withdraw)?;
    let mut store = match store {
        Some(store) => store,
        None => begin(folder, &lineup)?,
    };

    let newcomers = lineup.seats.iter().filter(|seat| store.ladder().latest(&seat.name).is_none());
    if store.ladder().playing().count() + newcomers.count() > MAX_BOTS {
        return Err(Error::input(
            "a ladder can have at most 1,000 active bots, including its built-in ones: retire \
             some with `reversi ladder retire`",
        ));
    }

    let refusal =
        Error::input(format!("the bot does not play {}", lineup.game)).with_hint(Hint::OtherLadder);
    let refused = |name: &String| (name.clone(), Admission::Refused(refusal.clone()));
    let mut admissions: Vec<_> = lineup.sitting_out.iter().map(refused).collect();
    for seat in &lineup.seats {
        let admission = match copy_if_new(&store, seat) {
            Err(error) if error.kind() == ErrorKind::Bot => Admission::Refused(error),
            outcome => outcome?,
        };
        admissions.push((seat.name.clone(), admission));
    }
    drop(lineup);

    let field = field_to_place(&store, &admissions, settings)?;
    for (_, admission) in &mut admissions {
        let Admission::Added(entry) = admission else { continue };
        if let Some(error) = field.withdrawal(entry) {
            // If the refused bot's copy cannot be deleted, the leftover files do no harm.
            let _ = fs::remove_dir_all(copy::home(folder, entry));
            *admission = Admission::Refused(error.clone());
        } else {
            let was_retired = store.ladder().is_retired(&entry.name);
            store.change(Change::Add(entry.clone()))?;
            if was_retired {
                *admission = Admission::Returned(entry.clone());
            }
        }
    }
    Ok(Joined { store, field, admissions })
}

/// Creates a ladder. Fails if no bot in the lineup can play, because the ladder would stay empty.
fn begin(folder: &Path, lineup: &Lineup) -> Result<Store> {
    if lineup.seats.iter().any(|seat| seat.playing().is_some()) {
        return Store::create(folder, lineup.game);
    }
    let withdrawn = lineup.seats.iter().find_map(|it| Some(it.withdrawn.clone()?.at(&it.name)));
    Err(withdrawn
        .unwrap_or_else(|| Error::input(format!("none of these bots plays {}", lineup.game))))
}

/// Copies a bot's files into the ladder, unless the bot is refused or is unchanged.
fn copy_if_new(store: &Store, seat: &Seat) -> Result<Admission> {
    let ladder = store.ladder();
    let unchanged = || {
        let latest = ladder.latest(&seat.name).expect("it is the same as its latest version");
        Ok(Admission::Unchanged(ladder.entry(latest).clone()))
    };
    let Some(entrant) = seat.playing() else {
        return Ok(Admission::Refused(seat.withdrawn.clone().expect("it does not play")));
    };
    if RUNGS.iter().any(|&(rung, _)| rung == seat.name) {
        let rung = Lineup::alone(&Bot::named(&seat.name)?, &Settings::default())?;
        if rung.entrant(0).sha256() == entrant.sha256() {
            return unchanged();
        }
        let why = "one of the ladder's built-in bots has that name: choose another with --as";
        return Err(Error::bot(why));
    }
    if seat.bot.time_control != TimeControl::UNSET {
        return Err(Error::bot(
            "a ladder gives every bot the same time, so that its ratings are comparable: remove \
             the time keys from the bot's entry in the manifest",
        ));
    }
    entrant.capabilities.check_start(entrant.capabilities.takes_over).map_err(Error::bot)?;

    let original = Original::new(&seat.bot, entrant)?;
    let latest = ladder.latest(&seat.name).map(|member| ladder.entry(member));
    let is_same = latest.is_some_and(|entry| original.equals_unlisted(&store.folder, entry));
    let next = ladder.next_entry(&seat.name, Origin::Copy(original.describe()));
    let Some(entry) = next.filter(|_| !is_same) else {
        return unchanged();
    };
    original.copy_to(&copy::home(&store.folder, &entry))?;
    Ok(Admission::Added(entry))
}

/// Prepares the bots that take part in the placement games: the rungs, the new bots, and any
/// unchanged bot whose placement was interrupted.
fn field_to_place(
    store: &Store,
    admissions: &[(String, Admission)],
    settings: &Settings,
) -> Result<Field> {
    let ladder = store.ladder();
    let (mut added, mut unchanged) = (Vec::new(), Vec::new());
    for (name, admission) in admissions {
        match admission {
            Admission::Added(entry) => added.push(entry),
            Admission::Unchanged(entry) if !entry.is_rung() => unchanged.push(name),
            _ => {}
        }
    }
    let is_unchanged = |&member: &usize| unchanged.contains(&&ladder.entry(member).name);
    let unchanged: Vec<_> = ladder.playing().filter(is_unchanged).collect();
    let unfinished = store.unfinished_round(&unchanged)?;

    let is_due = |member: &usize| {
        ladder.entry(*member).is_rung()
            || (unchanged.contains(member) && !ladder.is_placed(*member))
            || unfinished.values().any(|pair| pair.contains(member))
    };
    let due = ladder.playing().filter(is_due).map(|member| ladder.entry(member));
    let entries: Vec<_> = due.chain(added).cloned().collect();
    Ok(Field { unfinished, ..Field::new(store, &entries, settings)? })
}
