//! The whole screen in ASCII, for a terminal without UTF-8 or with blocks two columns wide.

use ratatui::buffer::Buffer;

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
