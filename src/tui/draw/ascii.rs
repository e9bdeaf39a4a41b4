//! Plainer characters, for terminals that cannot show all that the screen is drawn with.

use ratatui::buffer::Buffer;

/// For the consoles of Linux and Windows, whose fonts have little beyond the IBM PC's characters.
pub(super) fn transliterate_rare_glyphs(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        cell.set_char(match cell.symbol() {
            "▁" | "▂" => '_',
            "▃" | "▅" => '▄',
            "▆" | "▇" => '█',
            "╭" => '┌',
            "╮" => '┐',
            "╰" => '└',
            "╯" => '┘',
            "┄" | "┊" | "◂" | "▸" | "▴" | "▾" | "↖" | "↘" | "↗" | "↙" | "✓" | "□" => {
                plain(cell.symbol().chars().next().unwrap_or(' '))
            }
            _ => continue,
        });
    }
}

/// For a terminal without UTF-8, or with blocks two columns wide.
pub(super) fn transliterate(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let plain = plain(cell.symbol().chars().next().unwrap_or(' '));
        // A full block has its own colour behind it, which would hide what stands for it.
        if cell.bg == cell.fg {
            cell.bg = ratatui::style::Color::Reset;
        }
        cell.set_char(plain);
    }
}

fn plain(symbol: char) -> char {
    match symbol {
        '█' | '▆' | '▇' | '■' => '#',
        '▀' => '"',
        '▄' | '▃' | '▅' => 'o',
        '▁' | '▂' => '_',
        '▓' => '@',
        '▒' | '□' => '%',
        '░' | '┊' => ':',
        '·' | '•' | '…' => '.',
        '─' | '┄' | '—' | '–' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '←' | '◂' => '<',
        '→' | '›' | '▸' => '>',
        '↑' | '▲' | '▴' => '^',
        '↓' | '▾' => 'v',
        '↖' | '↘' => '\\',
        '↗' | '↙' => '/',
        '×' => 'x',
        '✓' => '*',
        _ => '?',
    }
}
