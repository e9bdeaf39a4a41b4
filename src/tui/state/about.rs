//! The "What is this?" panel: the pattern's notes, what kind of pattern it is, and the objects in it.
//!
//! Drawing and mouse hit-testing share its lines.

use ratatui::layout::Rect;

use super::layout::Topic;
use super::tab::Tab;
use crate::analysis::Tally;
use crate::text::counted;
use crate::tui::state::wrap::wrap;

/// The lines that a topic keeps while another has the rest of the room.
const LEAST_LINES: usize = 4;

pub(crate) enum AboutLine<'a> {
    Blank,
    Title(String),
    Text(String),
    Faint(String),
    Object(&'a Tally),
}

impl Tab {
    pub fn about_lines(&self) -> Vec<AboutLine<'_>> {
        let (Some(topic), Rect { width, height, .. }) =
            (self.panels.about, self.layout().about_text())
        else {
            return Vec::new();
        };
        let mut sections =
            [self.notes_lines(width), self.identity_lines(width), self.object_lines(width)];
        let mut shares = sections.each_ref().map(|lines| lines.len().min(LEAST_LINES));
        // The heading and the gaps take a line each.
        let mut spare = usize::from(height).saturating_sub(shares.iter().sum::<usize>() + 4);
        for index in [topic, Topic::Objects, Topic::Identity, Topic::Notes].map(|it| it as usize) {
            let more = (sections[index].len() - shares[index]).min(spare);
            (shares[index], spare) = (shares[index] + more, spare - more);
        }
        for (lines, share) in
            sections.iter_mut().zip(shares).filter(|(lines, share)| lines.len() > *share)
        {
            lines.truncate(share - 1);
            lines.push(AboutLine::Faint("…".to_owned()));
        }
        let spaced =
            sections.into_iter().flat_map(|lines| [AboutLine::Blank].into_iter().chain(lines));
        [AboutLine::Faint("What is this?".to_owned())].into_iter().chain(spaced).collect()
    }

    fn notes_lines(&self, width: u16) -> Vec<AboutLine<'_>> {
        let notes = self.documents.notes();
        let mut lines = wrapped(self.documents.title(), width, AboutLine::Title);
        lines.extend(
            notes.author().into_iter().flat_map(|author| wrapped(author, width, AboutLine::Faint)),
        );
        let prose = Vec::from_iter(notes.prose().take(40)).join(" ");
        lines.extend(wrapped(&prose, width, AboutLine::Text));
        lines
    }

    fn identity_lines(&self, width: u16) -> Vec<AboutLine<'_>> {
        let subject =
            if self.editing.selection().is_some() { "The selection" } else { "The board" };
        let Some((verdict, details)) = self.insight.identity.in_words() else {
            return wrapped(&format!("{subject}: working it out…"), width, AboutLine::Faint);
        };
        let mut lines = wrapped(&format!("{subject}: {verdict}"), width, AboutLine::Text);
        lines.extend(details.iter().flat_map(|detail| wrapped(detail, width, AboutLine::Faint)));
        lines
    }

    fn object_lines(&self, width: u16) -> Vec<AboutLine<'_>> {
        let objects = &self.insight.objects;
        if let Some(obstacle) = objects.obstacle() {
            return wrapped(obstacle, width, AboutLine::Faint);
        }
        let mut lines = Vec::from_iter(objects.census().iter().map(AboutLine::Object));
        let active = Some(objects.unsettled_cells()).filter(|&count| count != 0);
        lines.extend(
            active.map(|count| {
                AboutLine::Faint(format!("{} still changing", counted(count, "cell")))
            }),
        );
        lines
    }
}

fn wrapped<'a>(text: &str, width: u16, kind: fn(String) -> AboutLine<'a>) -> Vec<AboutLine<'a>> {
    let lines = wrap(text, width);
    lines.into_iter().filter(|line| !line.is_empty()).map(|line| kind(line.into_owned())).collect()
}
