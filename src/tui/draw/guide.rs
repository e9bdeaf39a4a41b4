//! The offer of the tour, and the card that says what a step or a puzzle asks.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::styles::Styles;
use super::widgets;
use crate::tui::exercises::{RequiredAction, Series};
use crate::tui::state::{Action, App, Attempt, AttemptStatus, Keymap, Offer};

/// Stands on each side of a key while text is being wrapped. It has no width.
const KEY_MARK: char = '\u{200b}';

pub(super) fn draw(app: &App, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let (paragraphs, inside) = match app.attempt() {
        Some(attempt) => {
            let keys = keys(app, attempt);
            let keys: Vec<_> = keys.iter().map(|(key, label)| (key.as_str(), *label)).collect();
            widgets::dialog(&title(attempt), &keys, styles, area, buffer);
            (paragraphs(app, attempt, styles), area.inner(Margin::new(2, 1)))
        }
        None => {
            let offer = match app.guide.offer() {
                Some(Offer::Drawing(label)) => {
                    format!("{label}: {{go-on}} opens it; {{cancel}} hides this line.")
                }
                _ => "New to Life? {go-on} starts a two-minute tour; {cancel} hides this line."
                    .to_owned(),
            };
            (vec![(offer, styles.muted)], area.inner(Margin::new(1, 0)))
        }
    };
    let lines = paragraphs.iter().flat_map(|(text, style)| {
        with_keys(text, *style, styles.highlight().bold(), app.keymap(), inside.width)
    });
    widgets::lines(lines, inside, buffer);
}

fn title(attempt: &Attempt) -> String {
    let series = if attempt.series == Series::Tour { "Tour" } else { "Puzzle" };
    let (number, count) = (attempt.index + 1, attempt.series.exercises().len());
    format!("{series} {number} of {count}: {}", attempt.exercise().title)
}

/// The keys under the card, without those that mean something else just now.
fn keys(app: &App, attempt: &Attempt) -> Vec<(String, &'static str)> {
    let hint = if attempt.shows_hint { "solution" } else { "hint" };
    let go_on = match (attempt.next(), attempt.series) {
        (None, _) => "puzzles",
        _ if attempt.is_done() || attempt.status == AttemptStatus::Shown => "next",
        _ => "skip",
    };
    let leave = "back to your board";
    let offers = [
        (Action::Hint, hint, attempt.exercise().hint.is_some() && !attempt.is_done()),
        (Action::GoOn, go_on, true),
        (Action::Cancel, leave, app.would_leave_guide()),
    ];
    let offered = offers.into_iter().filter(|&(.., applies)| applies);
    offered.map(|(action, label, _)| (app.keymap().way_to(action), label)).collect()
}

fn paragraphs(app: &App, attempt: &Attempt, styles: &Styles) -> Vec<(String, Style)> {
    let (exercise, plain) = (attempt.exercise(), Style::new());
    let praised = |praise: &str| (format!("✓ {praise}"), styles.good);
    let news = |text: &str| Some((text.to_owned(), styles.accent));
    let has_piece = exercise.piece.is_some() && app.tab().editing.ghost().is_none();
    let has_run = app.tab().frame.generation != app.tab().documents.last_edit().generation;
    let feedback = match &attempt.status {
        AttemptStatus::Done => {
            return vec![praised(&exercise.praise), (onward(attempt).to_owned(), plain)];
        }
        AttemptStatus::Shown => news("This is one solution. {pause} runs it."),
        AttemptStatus::NotYet(objection) if has_piece => {
            news(&format!("Not yet: {objection}. {{undo}} takes it back."))
        }
        AttemptStatus::NotYet(_) if exercise.is_marked && has_run => {
            news("Time has moved on. {reset} winds it back to what you drew.")
        }
        AttemptStatus::NotYet(objection) if has_run => {
            news(&format!("Not yet: {objection}. {{reset}} rewinds."))
        }
        AttemptStatus::NotYet(objection) if exercise.is_marked => news(&sentence(objection)),
        AttemptStatus::NotYet(objection) => news(&format!("Not yet: {objection}.")),
        AttemptStatus::Untried if has_piece => news("{paste} picks the piece up again."),
        AttemptStatus::Untried
            if matches!(exercise.does, Some(RequiredAction::Visit(_)))
                && !app.tab().panels.explain =>
        {
            news("{explain} brings the numbers back.")
        }
        AttemptStatus::Untried => None,
    };
    let hint = exercise.hint.as_ref().filter(|_| attempt.shows_hint);
    let hint = hint
        .filter(|_| attempt.status != AttemptStatus::Shown)
        .map(|it| (format!("Hint: {it}"), plain));
    let task = Some((exercise.task.clone(), plain));
    let lead =
        attempt.just_done.filter(|_| feedback.is_none()).map(|before| praised(&before.praise));
    [lead, task, hint, feedback].into_iter().flatten().collect()
}

fn onward(attempt: &Attempt) -> &'static str {
    match (attempt.series, attempt.next()) {
        (Series::Tour, Some(_)) => "Press {go-on} to go on.",
        (Series::Tour, None) => "Press {go-on} for some puzzles, or {cancel} to play on your own.",
        (Series::Puzzles, Some(_)) => {
            "{reset} shows how it began, and {go-on} gives the next puzzle."
        }
        (Series::Puzzles, None) => "{reset} shows how it began. That was the last puzzle.",
    }
}

fn sentence(words: &str) -> String {
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}

/// Wraps `text`, with each `{action}` in it replaced by that action's key.
fn with_keys(
    text: &str,
    style: Style,
    key_style: Style,
    keymap: &Keymap,
    width: u16,
) -> Vec<Line<'static>> {
    let marked = text.split(['{', '}']).enumerate().map(|(index, part)| match index % 2 {
        0 => part.to_owned(),
        _ => format!(
            "{KEY_MARK}{}{KEY_MARK}",
            keymap.way_to_named(part).unwrap_or(format!("{{{part}}}"))
        ),
    });
    let mut is_key = false;
    let line = |line: std::borrow::Cow<str>| {
        let spans = line.split(KEY_MARK).enumerate().map(|(index, part)| {
            is_key ^= index > 0;
            Span::styled(part.to_owned(), if is_key { key_style } else { style })
        });
        Line::from_iter(spans)
    };
    textwrap::wrap(&marked.collect::<String>(), usize::from(width.max(1)))
        .into_iter()
        .map(line)
        .collect()
}
