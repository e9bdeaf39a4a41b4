//! Questions that are answered in one line.

use crossterm::event::{Event, KeyCode};
use tui_input::Input;

use super::response::{Choice, Response};
use super::typing::type_into;
use crate::count::{parse_count, parse_step};
use crate::geometry::Point;
use crate::pattern::GENERATION_LIMIT;
use crate::tui::runner::Target;

#[derive(Clone, Copy)]
pub(crate) enum Question {
    Generation,
    Cell,
    ForecastDistance,
    StepSize,
    Rewind,
    Label,
    Bookmark,
    Command,
}

pub(crate) struct Prompt {
    question: Question,
    field: Input,
    error: Option<String>,
}

impl Prompt {
    pub fn new(question: Question) -> Self {
        Self::with_text(question, "")
    }

    pub fn with_text(question: Question, text: &str) -> Self {
        Self { question, field: Input::new(text.to_owned()), error: None }
    }

    pub fn field(&self) -> &Input {
        &self.field
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// A title, and a line of advice.
    pub fn wording(&self) -> (&'static str, &'static str) {
        match self.question {
            Question::Generation => {
                ("Go to generation", "Such as 5000, 1e9 or 2^40; +100 and -100 count from here")
            }
            Question::StepSize => {
                ("Generations a step", "For n, b and playing: 1, or a period such as 30")
            }
            Question::Rewind => (
                "Take back how many generations?",
                "Spaceships and oscillators can go back past the start",
            ),
            Question::Label => ("Label at the cursor", "It is kept in the pattern's notes"),
            Question::Bookmark => ("Name this view", "It is kept in the pattern's notes"),
            Question::Command => (
                "Send through a command",
                "It reads RLE, and what it prints takes the cells' place",
            ),
            Question::Cell => ("Go to cell", "x and y, such as 120,-45"),
            Question::ForecastDistance => {
                ("Preview how many generations on?", "Such as 100 or 1e4")
            }
        }
    }

    pub(super) fn handle(&mut self, event: &Event) -> Response {
        if event.as_key_event().is_some_and(|key| key.code == KeyCode::Enter) {
            match self.answer() {
                Ok(choice) => return Response::Choose(choice),
                Err(error) => self.error = Some(error),
            }
        } else if type_into(&mut self.field, event) {
            self.error = None;
        }
        Response::Stay
    }

    fn answer(&self) -> Result<Choice, String> {
        let text = self.field.value().trim();
        Ok(match self.question {
            Question::Generation => Choice::Generation(parse_target(text)?),
            Question::Label | Question::Bookmark | Question::Command if text.is_empty() => {
                return Err("type something first".to_owned());
            }
            Question::Rewind => {
                Choice::Generation(Target::Behind(parse_count(text.trim_start_matches('-'))?))
            }
            Question::Label => Choice::Label(text.to_owned()),
            Question::Bookmark => Choice::Bookmark(text.to_owned()),
            Question::Command => Choice::Command(text.to_owned()),
            Question::StepSize => Choice::StepSize(parse_step(text)?),
            Question::Cell => Choice::Cell(parse_cell(text)?),
            Question::ForecastDistance => Choice::ForecastDistance(parse_count(text)?),
        })
    }
}

fn parse_target(text: &str) -> Result<Target, String> {
    let within_limit = |text: &str| match parse_count(text)? {
        count @ ..=GENERATION_LIMIT => Ok(count),
        _ => Err("generations run up to 10^35".to_owned()),
    };
    match text.split_at_checked(1) {
        Some(("+", count)) => within_limit(count).map(Target::Ahead),
        Some(("-", count)) => parse_count(count).map(Target::Behind),
        _ => within_limit(text).map(Target::Generation),
    }
}

fn parse_cell(text: &str) -> Result<Point, String> {
    let coordinate = |word: &str| {
        let size = i128::try_from(parse_count(word.trim_start_matches('-'))?).unwrap_or(i128::MAX);
        Ok::<_, String>(if word.starts_with('-') { -size } else { size })
    };
    let words: Vec<&str> = text.split([',', ' ']).filter(|word| !word.is_empty()).collect();
    let [x, y] = words[..] else { return Err("expected two numbers, such as 120,-45".to_owned()) };
    let cell = Point::new(coordinate(x)?, coordinate(y)?);
    if cell.is_within_limit() { Ok(cell) } else { Err("coordinates stop at 2^120".to_owned()) }
}
