//! Questions that are answered with one line of text.

use crossterm::event::{Event, KeyCode};
use tui_input::Input;

use super::menu::type_into;
use super::{App, Chore, Dialog, Reply};
use crate::count::{brief, parse_count};
use crate::geometry::Point;
use crate::pattern::{GENERATION_LIMIT, Pattern};

pub(crate) enum Question {
    Generation,
    Cell,
    ForecastDistance,
    /// Where to write this pattern, which is the board as it stood when the question was put.
    Save(Pattern),
    Export(Pattern),
}

pub(crate) struct Prompt {
    pub question: Question,
    pub field: Input,
    /// The field still holds the suggestion, which typing replaces.
    pub is_suggestion: bool,
    pub completions: Vec<String>,
    pub error: Option<String>,
    /// Why the named file should not be replaced lightly. The answer now wanted is yes or no.
    pub warning: Option<&'static str>,
    /// The suggestion has been taken without asking. The prompt shows only if that goes wrong.
    pub is_implied: bool,
}

impl Prompt {
    /// A title, and a line of advice.
    pub fn wording(&self) -> (&'static str, &'static str) {
        match self.question {
            Question::Generation => {
                ("Go to generation", "Such as 5000, 1e9 or 2^40; +100 and -100 count from here")
            }
            Question::Cell => ("Go to cell", "x and y, such as 120,-45"),
            Question::ForecastDistance => {
                ("Preview how many generations on?", "Such as 100 or 1e4")
            }
            Question::Save(_) => {
                ("Save as", ".rle, .mc, .cells, .txt, .lif or .l106; add .gz to compress")
            }
            Question::Export(_) => ("Export", ".gif for an animation, .png for this moment"),
        }
    }

    pub fn wants_path(&self) -> bool {
        matches!(self.question, Question::Save(_) | Question::Export(_))
    }
}

impl App {
    pub(super) fn ask(&mut self, question: Question, suggestion: &str) {
        let (field, is_suggestion) = (Input::new(suggestion.to_owned()), !suggestion.is_empty());
        let prompt = Prompt {
            question,
            field,
            is_suggestion,
            completions: Vec::new(),
            error: None,
            warning: None,
            is_implied: false,
        };
        self.dialog = Some(Dialog::Prompt(Box::new(prompt)));
    }

    pub(super) fn handle_in_prompt(
        &mut self,
        mut prompt: Box<Prompt>,
        event: &Event,
    ) -> Option<Box<Prompt>> {
        let key = event.as_key_event();
        match key.map(|key| key.code) {
            Some(KeyCode::Char('y' | 'Y')) if prompt.warning.is_some() => {
                return self.write_file(prompt);
            }
            Some(KeyCode::Char('n' | 'N') | KeyCode::Backspace) if prompt.warning.is_some() => {
                prompt.warning = None
            }
            _ if prompt.warning.is_some() || matches!(event, Event::Mouse(_)) => {}
            Some(KeyCode::Enter) if prompt.wants_path() => return self.choose_file(prompt),
            Some(KeyCode::Enter) => prompt.error = Some(self.answer(&prompt).err()?),
            Some(KeyCode::Tab) if prompt.wants_path() => self.await_chore(
                Chore::CompletePath(prompt.field.value().to_owned()),
                Reply::Completed,
            ),
            code => {
                let is_text = code.is_none_or(|code| code.as_char().is_some())
                    && key.is_none_or(|key| key.modifiers.bits() <= 1);
                if std::mem::take(&mut prompt.is_suggestion) && is_text {
                    prompt.field.reset();
                }
                if type_into(&mut prompt.field, event) {
                    (prompt.error, prompt.completions) = (None, Vec::new());
                }
            }
        }
        Some(prompt)
    }

    pub(super) fn completed(&mut self, text: String, choices: Vec<String>) {
        if let Some(Dialog::Prompt(prompt)) = &mut self.dialog {
            (prompt.field, prompt.is_suggestion) = (Input::new(text), false);
            prompt.completions = if choices.len() > 1 { choices } else { Vec::new() };
        }
    }

    fn answer(&mut self, prompt: &Prompt) -> Result<(), String> {
        let text = prompt.field.value().trim();
        match prompt.question {
            Question::Generation => {
                let (now, (first, _)) = (self.frame.generation, self.frame.span());
                let generation = match text.split_at_checked(1) {
                    Some(("+", count)) => now.saturating_add(parse_count(count)?),
                    Some(("-", count)) => now.saturating_sub(parse_count(count)?).max(first),
                    _ => parse_count(text)?,
                };
                if !(first..=GENERATION_LIMIT).contains(&generation) {
                    return Err(format!(
                        "this board's generations run from {} to 10^35",
                        brief(first)
                    ));
                }
                self.go_to(generation);
            }
            Question::Cell => self.go_to_cell(parse_cell(text)?),
            Question::ForecastDistance => self.set_forecast_distance(parse_count(text)?),
            Question::Save(_) | Question::Export(_) => {}
        }
        Ok(())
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
