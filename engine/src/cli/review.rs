//! `review`.

use std::process::ExitCode;

use clap::Args;
use reversi_rules::Game;
use reversi_search::Valuation;
use serde_json::{Value, json};

use super::Outcome;
use super::flags::{self, Hosting, Series};
use super::incidents::Incidents;
use super::terminal::{self, say, say_json};
use crate::incident::Notation;
use crate::review::{Habits, Loss, Mistake, Review};
use crate::text::{self, Table};
use crate::{Match, Openings, Outcomes, Settings, Tournament};

/// The most lost games that get a board.
const MOST_SHOWN: usize = 10;
const STAGES: [&str; 3] = ["opening", "middle game", "endgame"];

#[derive(Args)]
pub(super) struct Coach {
    /// The bot to review
    #[arg(value_name = "BOT")]
    first: String,
    /// Its opponent
    #[arg(value_name = "BOT", default_value = "house")]
    second: String,
    /// Start after random plies, or from a file of transcripts or positions
    #[arg(long, value_name = "random:PLIES|FILE")]
    openings: Option<Openings>,
    #[command(flatten)]
    series: Series,
    #[command(flatten)]
    hosting: Hosting,
}

impl Coach {
    pub(super) fn run(self) -> Outcome {
        let manifest = self.hosting.manifest()?;
        let base = Settings { openings: self.openings, ..Settings::default() };
        let settings = self.hosting.apply(self.series.apply(base));
        let bot = manifest.bot(&self.first)?;
        let tournament = Tournament::between(&bot, &manifest.bot(&self.second)?, &settings)?;
        flags::announce(&tournament.lineup);

        let (mut review, mut incidents) = (Review::default(), Incidents::default());
        let bar = terminal::progress(settings.games, "games");
        let tally = tournament.tally(&mut |_, fixture, played| {
            review.add(fixture, played);
            incidents.add(fixture, played);
            bar.inc(1);
        })?;
        bar.set_message("(reviewing)");
        let (summary, losses) = (tally.summary(0), review.losses(settings.jobs));
        bar.finish_and_clear();
        incidents.report(&tournament, &self.hosting.manifest_flag());

        let (game, notation) = (tournament.lineup.game, Notation::of(bot.role()));
        if self.series.json {
            let losses: Vec<_> = losses.iter().map(|loss| as_json(game, loss)).collect();
            say_json(&json!({ "match": summary, "losses": losses, "habits": review.habits }))?;
            return Ok(ExitCode::SUCCESS);
        }
        say(format!(
            "{} against {} on {game}: {}\n",
            summary.bots[0],
            summary.bots[1],
            record(summary.outcomes())
        ))?;
        for loss in losses.iter().take(MOST_SHOWN) {
            let command = tournament
                .show_command(tally.schedule().fixture(loss.number), &self.hosting.manifest_flag());
            say(format!("{}\nthe whole game: {command}\n", describe(game, notation, loss)))?;
        }
        say(totals(&summary, &review.habits, &losses))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn record(outcomes: Outcomes) -> String {
    format!("{} won, {} drawn, {} lost", outcomes.wins, outcomes.draws, outcomes.losses)
}

fn describe(game: Game, notation: Notation, loss: &Loss) -> String {
    let title =
        format!("game {}, as {}, lost {}-{}", loss.number, loss.side, loss.discs[0], loss.discs[1]);
    let Some(Mistake { ply, position, played, better, proven }) = &loss.mistake else {
        return format!("{title}: no move of its own made things worse");
    };
    let worth = |it: &Valuation, if_proven: &str| {
        let outlook = match (it.exact, it.discs as i32) {
            (true, 0) => "draws with best play".into(),
            (true, discs) => format!(
                "{} by {} with best play",
                if discs > 0 { "wins" } else { "loses" },
                discs.abs()
            ),
            _ if *proven => format!("{if_proven} with best play"),
            _ => format!("is worth about {:+.1} discs", it.discs),
        };
        format!("{}, which {outlook}", notation.write(game, it.chosen))
    };
    let marks: Vec<_> = [(played, '?'), (better, '!')]
        .into_iter()
        .filter_map(|(it, mark)| Some((it.chosen.cell()?, mark)))
        .collect();
    format!(
        "{title}: thrown away at move {ply} ({})\n{}\n  ? played {}\n  ! better {}\n  position: {position}",
        if *proven { "proven" } else { "estimated" },
        text::indent(&position.diagram(&marks).to_string()),
        worth(played, "loses"),
        worth(better, "draws or wins"),
    )
}

fn totals(summary: &Match, habits: &[Habits; 2], losses: &[Loss]) -> String {
    let names = summary.bots.each_ref().map(|name| text::shorten(name, 30));
    let mut table = Table::new(
        [&format!("Habits in {}", text::count(summary.games, "game")), &names[0], &names[1]],
        &[0],
    );
    let mut row = |what: &str, [own, other]: [u64; 2]| {
        table.row([what.into(), own.to_string(), other.to_string()]);
    };
    row("corners taken", habits.map(|it| it.corners_taken));
    row("corners given away", habits.map(|it| it.corners_given_away));
    row("moves next to an empty corner", habits.map(|it| it.next_to_empty_corner));

    let stages = losses.iter().filter_map(|loss| Some(loss.mistake.as_ref()?.stage()));
    let stages = (0..).zip(STAGES).map(|(stage, name)| {
        format!("{} in the {name}", stages.clone().filter(|&it| it == stage).count())
    });
    let lost = match losses.len() as u64 {
        0 if summary.losses == 0 => "It lost no game.".into(),
        0 => "It forfeited every game that it lost: mend that fault first.".into(),
        reviewed => format!(
            "Of {} reviewed, it threw away {}.",
            text::count(reviewed, "lost game"),
            stages.collect::<Vec<_>>().join(", ")
        ),
    };
    format!(
        "{table}\n\n{lost}\nAs Black: {}. As White: {}.",
        record(summary.as_black),
        record(summary.as_white)
    )
}

fn as_json(game: Game, loss: &Loss) -> Value {
    let valued = |it: &Valuation| json!({ "move": game.name_of(it.chosen), "discs": it.discs, "exact": it.exact });
    let mistake = loss.mistake.as_ref().map(|it| {
        json!({
            "ply": it.ply, "position": it.position.to_string(), "played": valued(&it.played),
            "better": valued(&it.better), "proven": it.proven, "stage": STAGES[it.stage()],
        })
    });
    json!({ "number": loss.number, "side": loss.side.to_string().to_lowercase(), "discs": loss.discs, "mistake": mistake })
}
