//! The command palette, the list of puzzles, and the rule dialog.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::styles::Styles;
use super::widgets::{self, row};
use crate::render::Paint;
use crate::rule::Rule;
use crate::text::shortened;
use crate::tui::state::{Action, Menu, MenuLayout, RuleChooser, Setting, Switch, Switches};

pub(super) fn draw_palette(
    menu: &Menu<Action>,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let layout = MenuLayout::palette(buffer.area);
    widgets::dialog(
        "Do what?",
        &[("↑↓", "choose"), ("enter", "do it"), ("esc", "close")],
        styles,
        layout.outline,
        buffer,
    );
    widgets::menu_rows(menu, styles.chosen, layout.list, buffer, |item| {
        let key = Span::styled(&item.detail, styles.highlight());
        let room = usize::from(layout.list.width).saturating_sub(key.width() + 2);
        Line::from_iter([Span::raw(format!(" {:<room$}", item.label)), key])
    });
    if menu.len() == 0 {
        Line::styled("Nothing like that can be done just now", styles.muted)
            .render(row(layout.list, 0), buffer);
    }
    widgets::field(menu.field(), "type to search", Style::new(), styles, layout.field, buffer)
}

pub(super) fn draw_puzzles(
    menu: &Menu<usize>,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let layout = MenuLayout::narrow(buffer.area);
    let keys = [("↑↓", "choose"), ("enter", "try it"), ("esc", "close")];
    widgets::dialog("Puzzles", &keys, styles, layout.outline, buffer);
    widgets::menu_rows(menu, styles.chosen, layout.list, buffer, |item| {
        let spans = [
            Span::styled(format!(" {:>2}  ", item.value + 1), styles.muted),
            Span::raw(format!("{:<26}", item.label)),
            Span::styled(&item.detail, styles.good),
        ];
        Line::from_iter(spans)
    });
    widgets::field(menu.field(), "type to search", Style::new(), styles, layout.field, buffer)
}

pub(super) fn draw_states(
    menu: &Menu<u8>,
    rule: &Rule,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let layout = MenuLayout::states(buffer.area, rule.states());
    widgets::dialog(
        "Draw with",
        &[("↑↓", "choose"), ("enter", "take it"), ("esc", "close")],
        styles,
        layout.outline,
        buffer,
    );
    widgets::menu_rows(menu, styles.chosen, layout.list, buffer, |item| {
        let spans = [
            Span::styled(format!(" {:>3}  ", item.value), styles.muted),
            widgets::swatch(Paint::of_state(item.value, rule.coding()), styles),
            Span::raw(format!("  {}", item.label)),
        ];
        Line::from_iter(spans)
    });
    widgets::field(
        menu.field(),
        "type a name or a number",
        Style::new(),
        styles,
        layout.field,
        buffer,
    )
}

fn draw_switches(rules: &RuleChooser, styles: &Styles, layout: &MenuLayout, buffer: &mut Buffer) {
    let Some(switches) = rules.switches() else {
        let words = " This rule is more than a count of the nearest cells, so it has no switches.";
        return Line::styled(words, styles.muted).render(row(layout.shelves, 0), buffer);
    };
    for (is_survival, label) in [(false, " Born with"), (true, " Survives with")] {
        let line = row(layout.shelves, is_survival.into());
        Line::raw(label).render(line, buffer);
        let mut end = line.x;
        for switch @ Switch { count, .. } in switches.row(is_survival) {
            let (setting, focus) =
                (switches.setting(switch), Switch { letter: None, ..switches.focus() });
            let (before, after) = match switch == focus && rules.can_switch() {
                true => ('[', ']'),
                false => (
                    if setting == Setting::Partly { '~' } else { ' ' },
                    if rules.is_needed(switch) == Some(true) { '·' } else { ' ' },
                ),
            };
            let (text, style) = (format!("{before}{count}{after}"), switch_style(setting, styles));
            let place = layout.switch(is_survival.into(), count as u16);
            Span::styled(text, style).render(place, buffer);
            end = end.max(place.right());
        }
        let rest = Rect { x: end + 2, ..line }.intersection(line);
        beside_switches(rules, switches, is_survival, styles).render(rest, buffer);
    }
}

fn switch_style(setting: Setting, styles: &Styles) -> Style {
    match setting {
        Setting::On => styles.good.reversed().bold(),
        Setting::Partly => styles.good.underlined(),
        Setting::Off => styles.muted,
    }
}

/// The row with the focus shows its letters once they are in use, and the other says what the board
/// needs.
fn beside_switches(
    rules: &RuleChooser,
    switches: &Switches,
    is_survival: bool,
    styles: &Styles,
) -> Line<'static> {
    let focus = switches.focus();
    let shows_letters = focus.letter.is_some() || switches.setting(focus) == Setting::Partly;
    let words = match rules.is_needed(focus) {
        _ if focus.is_survival == is_survival && shows_letters => {
            let letter = |switch: Switch| {
                let (letter, style) = (
                    switch.letter.unwrap_or_default(),
                    switch_style(switches.setting(switch), styles),
                );
                let style =
                    if rules.is_needed(switch) == Some(true) { style.underlined() } else { style };
                Span::styled(
                    if switch == focus { format!("[{letter}]") } else { letter.to_string() },
                    style,
                )
            };
            return switches.letters().into_iter().map(letter).collect();
        }
        _ if focus.is_survival == is_survival => "live neighbours".to_owned(),
        None => "live neighbours".to_owned(),
        Some(is_needed) => {
            let name = format!(
                "{}{}{}",
                if focus.is_survival { 'S' } else { 'B' },
                focus.count,
                String::from_iter(focus.letter)
            );
            if is_needed {
                format!("switching {name} matters")
            } else {
                format!("{name} changes nothing")
            }
        }
    };
    Line::styled(words, styles.faint)
}

pub(super) fn draw_rules(
    rules: &RuleChooser,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let layout = MenuLayout::rules(buffer.area);
    let switching: &[_] = if rules.can_switch() {
        &[("←→", "pick"), ("]", "letters"), ("space", "switch")]
    } else {
        &[]
    };
    let keys = [switching, &[("↑↓", "known"), ("enter", "keep"), ("esc", "put back")]].concat();
    widgets::dialog(
        "Rule (each is tried on a copy of the board)",
        &keys,
        styles,
        layout.outline,
        buffer,
    );
    draw_switches(rules, styles, &layout, buffer);
    let menu = rules.menu();
    match rules.error() {
        Some(error) => widgets::lines(
            widgets::wrapped(error, styles.bad, layout.list.width),
            layout.list,
            buffer,
        ),
        None if menu.len() == 0 => Line::styled("Enter uses the rule as typed", styles.muted)
            .render(row(layout.list, 0), buffer),
        None => {
            let chosen = if rules.is_unlisted() { Style::new() } else { styles.chosen };
            draw_rows(
                menu,
                |spelling| format!("{:<14} ", shortened(spelling, 28)),
                chosen,
                styles,
                &layout,
                buffer,
            );
        }
    }
    widgets::field(
        menu.field(),
        &format!(
            "{}   (type another, or a name; the End key edits this)",
            shortened(&rules.rule().to_string(), 60)
        ),
        Style::new(),
        styles,
        layout.field,
        buffer,
    )
}

/// Each row is a label, something that `code` makes of its value, and a detail.
fn draw_rows<T>(
    menu: &Menu<T>,
    code: impl Fn(&T) -> String,
    chosen: Style,
    styles: &Styles,
    layout: &MenuLayout,
    buffer: &mut Buffer,
) {
    widgets::menu_rows(menu, chosen, layout.list, buffer, |item| {
        // A long label pushes its detail along, since its end may matter most.
        let label = Span::raw(format!(" {:<18} ", shortened(&item.label, 30)));
        let code = Span::styled(code(&item.value), styles.highlight());
        let room = usize::from(layout.list.width).saturating_sub(label.width() + code.width());
        let spans = vec![label, code, Span::styled(shortened(&item.detail, room), styles.muted)];
        Line::from(spans)
    });
}
