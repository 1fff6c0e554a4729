//! Renders a student's feedback as a self-contained web page.

use minijinja::value::Serde;
use minijinja::{Environment, context};
use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use reversi_rules::{Cell, Game, Position};
use serde::Serialize;

use super::feedback_text;
use crate::grading::evidence::{GameSummary, LosingMove, Performance};
use crate::grading::row::StudentRow;

const TEMPLATE: &str = include_str!("../../../templates/feedback.html");
/// The distance between the centres of neighbouring cells in a board diagram, in SVG units.
const STEP: f64 = 10.0;

#[derive(Serialize)]
struct Diagram<'a> {
    game: &'a GameSummary,
    mistake: &'a LosingMove,
    width: f64,
    height: f64,
    cells: Vec<DiagramCell>,
}

#[derive(Serialize)]
struct DiagramCell {
    x: f64,
    y: f64,
    class: String,
    label: String,
}

/// Renders the page. The template is not given the whole row, because the row names classmates with
/// similar work.
pub(super) fn render(row: &StudentRow) -> Result<String> {
    let test = row.evidence.test.as_ref();
    let scores = row.assessment.iter().flat_map(|it| &it.scores);
    let scores = scores.map(|it| (&it.name, &it.reason, format!("{} of {}", it.earned, it.out_of)));
    let penalty = row.assessment.as_ref().and_then(feedback_text::penalty);
    let faults = test.iter().flat_map(|test| &test.faults);
    let mistakes = test.iter().flat_map(|test| test.mistakes.iter().flatten());
    let diagrams: Vec<_> = mistakes.filter_map(|mistake| diagram(test.ok()?, mistake)).collect();
    let values = context! {
        student => row.student,
        verdict => feedback_text::verdict(row),
        late => row.late && row.late_penalty.is_none(),
        file => row.file,
        sha256 => row.sha256,
        version => env!("CARGO_PKG_VERSION"),
        scores => Serde(scores.collect::<Vec<_>>()),
        penalty => Serde(penalty.map(|(points, reason)| (points.to_string(), reason))),
        untested => test.err().map(|it| it.in_full.as_str()),
        remarks => Serde(&row.remarks),
        test => Serde(test.ok()),
        faults => Serde(faults.map(|it| (it.heading(), it)).collect::<Vec<_>>()),
        misses => Serde(test.iter().flat_map(|test| test.misses()).collect::<Vec<_>>()),
        diagrams => Serde(diagrams),
    };
    // The `.html` in the template's name makes minijinja escape every value.
    let page = Environment::new().render_named_str("feedback.html", TEMPLATE, values);
    Ok(text::printable(&page.map_err(Error::system)?).into_owned())
}

fn diagram<'a>(test: &'a Performance, mistake: &'a LosingMove) -> Option<Diagram<'a>> {
    let position: Position = mistake.position.parse().ok()?;
    let cells: Vec<_> =
        test.game.cells().iter().map(|cell| draw(&position, cell, &mistake.moves)).collect();
    let extent =
        |of: fn(&DiagramCell) -> f64| cells.iter().map(of).fold(0.0, f64::max) + 0.6 * STEP;
    let (width, height) = (extent(|it| it.x), extent(|it| it.y));
    Some(Diagram { game: test.games.get(mistake.game)?, mistake, width, height, cells })
}

fn draw(position: &Position, cell: Cell, [played, better]: &[String; 2]) -> DiagramCell {
    let game = position.game();
    let (name, (row, column)) = (game.name_of(cell), game.row_and_column(cell));
    let (class, label) = match position.disc_at(cell) {
        Some(side) => (side.to_string(), String::new()),
        None if name == played => ("played".into(), format!("{name}?")),
        None if name == better => ("better".into(), format!("{name}!")),
        None => ("empty".into(), name.into()),
    };
    // On the hexagonal board, shorter rows are centred and the rows are closer together.
    let before = (0..column).filter_map(|it| game.cell_at(row, it)).count();
    let length = (0..game.width()).filter_map(|it| game.cell_at(row, it)).count();
    let x = before as f64 + (game.width() - length) as f64 / 2.0;
    let y = row as f64 * if game == Game::Hex { 0.875 } else { 1.0 };
    DiagramCell { x: STEP * x + 0.6 * STEP, y: STEP * y + 0.6 * STEP, class, label }
}
