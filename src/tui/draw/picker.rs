//! The pattern picker.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::stage::Stage;
use super::styles::Styles;
use super::widgets::{self, row};
use crate::files::shown_from_home;
use crate::render::{Camera, Surface};
use crate::rule::Rule;
use crate::text::{brief, counted, shortened};
use crate::tui::state::{Deletion, MenuLayout, Picker, PickerItem, Shelf};

pub(super) fn draw(picker: &Picker, styles: &Styles, buffer: &mut Buffer) -> Option<Position> {
    let layout = MenuLayout::picker(buffer.area);
    let (choose, open, close) = (("↑↓", "choose"), ("enter", "open"), ("esc", "close"));
    let keys: &[_] = match (picker.deletion(), picker.has_kept_board_selected()) {
        (Some(Deletion::Proposed(_)), _) => &[("y", "delete it"), ("n", "keep it")],
        (_, true) => {
            &[choose, ("←→", "category"), open, ("tab", "place"), ("del", "delete"), close]
        }
        _ => {
            &[choose, ("←→", "category"), open, ("tab", "place here"), ("ctrl-t", "new tab"), close]
        }
    };
    let title = if picker.shelf() == Shelf::Yours {
        format!("Your boards, and the files in {}", shown_from_home(picker.folder()))
    } else {
        "Patterns".to_owned()
    };
    widgets::dialog(&title, keys, styles, layout.outline, buffer);
    for (shelf, x) in picker.shown_shelves(layout.shelves.width) {
        let style = if shelf == picker.shelf() { styles.badge } else { styles.muted };
        Span::styled(format!(" {} ", shelf.title()), style).render(
            Rect { x: layout.shelves.x + x, ..layout.shelves }.intersection(layout.shelves),
            buffer,
        );
    }
    if picker.shown_shelves(layout.shelves.width).last().map(|&(shelf, _)| shelf)
        != picker.last_shelf()
    {
        Line::from(Span::styled("›", styles.muted)).right_aligned().render(layout.shelves, buffer);
    }
    widgets::menu_rows(picker.menu(), styles.chosen, layout.list, buffer, |item| {
        let room =
            usize::from(layout.list.width.saturating_sub(2)).saturating_sub(item.detail.len());
        let label =
            shortened(&item.label, room.saturating_sub(usize::from(!item.detail.is_empty())));
        let style = if matches!(item.value.1, PickerItem::Folder(_)) {
            styles.highlight()
        } else {
            Style::new()
        };
        let spans =
            [Span::raw(format!(" {label:<room$}")), Span::styled(&item.detail, styles.muted)];
        Line::from_iter(spans).style(style)
    });
    if let Some(deletion) = picker.deletion() {
        let words = match deletion {
            Deletion::Proposed(_) => "Delete this kept board for good? y or n",
            Deletion::Refused(cause) => cause,
        };
        Line::styled(words, styles.bad).render(layout.field, buffer);
        return None;
    }
    let count = match picker.menu().len() {
        0 => "nothing matches".to_owned(),
        count => format!("{} of {}", picker.menu().position() + 1, brief(count)),
    };
    Line::from(Span::styled(count, styles.faint)).right_aligned().render(layout.field, buffer);

    let placeholder =
        if picker.shelf() == Shelf::Yours { "type a name or a path" } else { "type to search" };
    widgets::field(picker.menu().field(), placeholder, Style::new(), styles, layout.field, buffer)
}

pub(super) fn draw_preview(
    picker: &Picker,
    surface: Surface,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Stage> {
    let area = MenuLayout::picker(buffer.area).preview;
    let preview = match picker.preview() {
        Some(Ok(preview)) if !area.is_empty() => preview,
        Some(Err(cause)) => {
            widgets::lines(widgets::wrapped(cause, styles.muted, area.width), area, buffer);
            return None;
        }
        _ => return None,
    };
    let pattern = preview.pattern();
    let mut facts = vec![counted(pattern.population(), "cell")];
    facts.extend(
        pattern
            .bounds()
            .map(|bounds| format!("{} × {}", brief(bounds.width), brief(bounds.height))),
    );
    facts.extend((*pattern.rule() != Rule::life()).then(|| pattern.rule().to_string()));
    let mut text = widgets::wrapped(
        &pattern.notes.prose().take(4).collect::<Vec<_>>().join(" "),
        Style::new(),
        area.width,
    );
    text.resize(if area.width < 60 { 4 } else { 3 }, Line::default());
    let heading = vec![
        pattern.name().unwrap_or_default().bold(),
        Span::styled(format!("  {}", pattern.author().unwrap_or_default()), styles.muted),
    ];
    text.insert(0, Line::from(heading));
    text.push(Line::styled(facts.join("   "), styles.faint));
    let picture = Rect { height: area.height.saturating_sub(text.len() as u16 + 1), ..area };
    widgets::lines(
        text,
        Rect { y: row(area, picture.height.into()).bottom(), ..area }.intersection(area),
        buffer,
    );
    let room = Some(picture.inner(Margin::new(1, 0))).filter(|room| !room.is_empty())?;
    let mut camera = Camera::new(room.width, room.height, surface);
    camera.has_hexagonal_rule = pattern.rule().is_hexagonal();
    let stage =
        Stage::fitted(preview.area()?, |raster| preview.universe().draw(raster), camera, room);
    stage.show(styles, buffer);
    Some(stage)
}
