//! The table of terminals: what each says about itself, and what it must get.
//!
//! The replies of those that were `seen` were recorded from them. The others' come from their
//! documentation or their source. The table in docs/terminals.md is made from these rows.

use crossterm::terminal::WindowSize;

use super::environment::Environment;
use super::profile::Profile;
use super::reply::TerminalReply;
use crate::render::Graphics::{self, *};
use crate::tui::abilities::Abilities;
use crate::tui::abilities::Depth::{self, *};

struct KnownTerminal {
    name: &'static str,
    /// The version in which lifelab was seen on the screen, if it was.
    seen: Option<&'static str>,
    /// Variables, parted by spaces. `OS=Windows_NT` also stands for a build for Windows.
    environment: &'static str,
    /// Each without its ESC. A status report follows them all.
    replies: &'static [&'static str],
    /// Whether the system knows the window's size in pixels.
    has_pixel_size: bool,
    graphics: Graphics,
    depth: Depth,
    has_pixel_mouse: bool,
}

const USUAL: KnownTerminal = KnownTerminal {
    name: "",
    seen: None,
    environment: "TERM=xterm-256color COLORTERM=truecolor",
    replies: &[],
    has_pixel_size: true,
    graphics: Braille,
    depth: TrueColour,
    has_pixel_mouse: false,
};
const KITTY_OK: &str = "_Gi=31;OK";
const CHARACTER: &str = "[6;20;10t";
const PIXEL_MOUSE: &str = "[?1016;2$y";
const XTERM: &str = "TERM=xterm XTERM_VERSION=XTerm(379)";

#[rustfmt::skip]
const TERMINALS: &[KnownTerminal] = &[
    KnownTerminal {
        name: "Alacritty", seen: Some("0.11"),
        environment: "TERM=alacritty COLORTERM=truecolor",
        replies: &["[>0;1700;1c", "[?6c"],
        ..USUAL
    },
    KnownTerminal {
        name: "Apple Terminal",
        environment: "TERM=xterm-256color TERM_PROGRAM=Apple_Terminal",
        replies: &["[>1;95;0c", "[?1;2c"],
        depth: Indexed256, ..USUAL
    },
    KnownTerminal {
        name: "foot", seen: Some("1.13"),
        environment: "TERM=foot COLORTERM=truecolor",
        replies: &[CHARACTER, "[?1;0;1024S", PIXEL_MOUSE, "P>|foot(1.13.1)", "[?62;4;22c"],
        graphics: Sixel, has_pixel_mouse: true, ..USUAL
    },
    KnownTerminal {
        name: "Ghostty",
        environment: "TERM=xterm-ghostty COLORTERM=truecolor",
        replies: &[KITTY_OK, CHARACTER, PIXEL_MOUSE, "P>|ghostty 1.0.1", "[?62;22c"],
        graphics: Kitty, has_pixel_mouse: true, ..USUAL
    },
    KnownTerminal {
        name: "GNOME Terminal", seen: Some("3.46"),
        replies: &["[?1;1S", "[?2;1S", "[?1016;0$y", "[>65;7006;1c", "[?65;1;9c"],
        has_pixel_size: false, graphics: Sextants, ..USUAL
    },
    KnownTerminal {
        name: "GNOME Terminal, from VTE 0.78",
        replies: &["P>|VTE(7800)", "[>61;7800;1c", "[?61;1;21;22;28c"],
        graphics: Octants, ..USUAL
    },
    KnownTerminal {
        name: "iTerm2",
        environment: "TERM=xterm-256color COLORTERM=truecolor TERM_PROGRAM=iTerm.app",
        replies: &[KITTY_OK, PIXEL_MOUSE, "P>|iTerm2 3.6.1", "[?64;1;2;4;6;17;18;21;22c"],
        graphics: Sixel, ..USUAL
    },
    KnownTerminal {
        name: "kitty", seen: Some("0.26"),
        environment: "TERM=xterm-kitty COLORTERM=truecolor",
        replies: &[KITTY_OK, CHARACTER, PIXEL_MOUSE, "P>|kitty(0.26.5)", "[>1;4000;26c", "[?62;c"],
        graphics: Kitty, has_pixel_mouse: true, ..USUAL
    },
    KnownTerminal {
        name: "Konsole", seen: Some("22.12"),
        replies: &[KITTY_OK, CHARACTER, "[?1;0;256S", "P>|Konsole 22.12.3", "[?62;1;4c"],
        graphics: Kitty, ..USUAL
    },
    KnownTerminal {
        name: "Linux console",
        environment: "TERM=linux",
        has_pixel_size: false, graphics: Blocks, depth: Ansi16, ..USUAL
    },
    KnownTerminal {
        name: "mlterm", seen: Some("3.9"),
        environment: "TERM=mlterm",
        replies: &[CHARACTER, "[?1;0;1024S", "[?1;3;0S", "[?63;1;2;3;4;6;7;15;18;22;29c"],
        graphics: Sixel, depth: Ansi16, ..USUAL
    },
    KnownTerminal {
        name: "mosh", seen: Some("1.4"),
        environment: "TERM=xterm-256color LC_TERMINAL=iTerm2",
        replies: &["[>1;10;0c", "[?62c"],
        depth: Indexed256, ..USUAL
    },
    KnownTerminal {
        name: "GNU screen", seen: Some("4.9"),
        environment: "TERM=screen.xterm-256color STY=1.pts-3 COLORTERM=truecolor",
        replies: &["[>83;40900;0c", "[?1;2c"],
        depth: Indexed256, ..USUAL
    },
    KnownTerminal {
        name: "tmux", seen: Some("3.3"),
        environment: "TERM=tmux-256color TMUX=/tmp/tmux TERM_PROGRAM=tmux COLORTERM=truecolor",
        replies: &["P>|tmux 3.3a", "[>84;0;0c", "[?1;2c"],
        ..USUAL
    },
    KnownTerminal {
        name: "tmux, built with sixel",
        environment: "TERM=tmux-256color TMUX=/tmp/tmux TERM_PROGRAM=tmux COLORTERM=truecolor",
        replies: &[CHARACTER, "[?1;0;1024S", "P>|tmux 3.5a", "[?1;2;4c"],
        ..USUAL
    },
    KnownTerminal {
        name: "VS Code",
        environment: "TERM=xterm-256color COLORTERM=truecolor TERM_PROGRAM=vscode",
        replies: &[PIXEL_MOUSE, "[>0;276;0c", "[?1;2c"],
        has_pixel_size: false, ..USUAL
    },
    KnownTerminal {
        name: "VS Code, with images enabled",
        environment: "TERM=xterm-256color COLORTERM=truecolor TERM_PROGRAM=vscode",
        replies: &[CHARACTER, "[?1;0;256S", PIXEL_MOUSE, "[>0;276;0c", "[?62;4;9;22c"],
        has_pixel_size: false, graphics: Sixel, has_pixel_mouse: true, ..USUAL
    },
    KnownTerminal {
        name: "WezTerm",
        environment: "TERM=xterm-256color COLORTERM=truecolor TERM_PROGRAM=WezTerm",
        replies: &[KITTY_OK, CHARACTER, PIXEL_MOUSE, "P>|WezTerm 20240203-110809", "[?65;4;6;18;22c"],
        graphics: Iterm, has_pixel_mouse: true, ..USUAL
    },
    KnownTerminal {
        name: "Windows console",
        environment: "OS=Windows_NT",
        replies: &["[?1;0c"],
        has_pixel_size: false, graphics: Blocks, ..USUAL
    },
    KnownTerminal {
        name: "Windows Terminal",
        environment: "OS=Windows_NT WT_SESSION=1",
        replies: &["[>0;10;1c", "[?61;6;7;21;22;23;24;28;32;42c"],
        has_pixel_size: false, ..USUAL
    },
    KnownTerminal {
        name: "Windows Terminal, from 1.22",
        environment: "OS=Windows_NT WT_SESSION=1",
        replies: &[CHARACTER, "[>0;10;1c", "[?61;4;6;7;14;21;22;23;24;28;32;42c"],
        has_pixel_size: false, graphics: Sixel, ..USUAL
    },
    KnownTerminal {
        name: "xterm", seen: Some("379"),
        environment: XTERM,
        replies: &["[?1;3S", "[?2;3S", PIXEL_MOUSE, "P>|XTerm(379)", "[?64;1;2;6;9;15;22;28c"],
        ..USUAL
    },
    KnownTerminal {
        name: "xterm -ti vt340", seen: Some("379"),
        environment: XTERM,
        replies: &["[?1;0;1024S", "[?2;0;900;570S", PIXEL_MOUSE, "P>|XTerm(379)", "[?63;1;2;4;6c"],
        graphics: Sixel, ..USUAL
    },
    KnownTerminal {
        name: "xterm with 16 sixel colours", seen: Some("379"),
        environment: XTERM,
        replies: &["[?1;0;16S", "[?2;0;900;570S", PIXEL_MOUSE, "P>|XTerm(379)", "[?63;1;2;4;6c"],
        ..USUAL
    },
    KnownTerminal {
        name: "zellij", seen: Some("0.43"),
        environment: "TERM=xterm-256color COLORTERM=truecolor ZELLIJ=0",
        replies: &[CHARACTER, "[?1;0;65536S", "P>|Zellij(4301)", "[?62;4c"],
        ..USUAL
    },
];

impl KnownTerminal {
    fn named(name: &str) -> &'static Self {
        TERMINALS.iter().find(|terminal| terminal.name == name).unwrap()
    }

    /// What lifelab makes of this terminal in this environment, where the first value of a name wins.
    fn abilities_in(&self, environment: &str) -> Abilities {
        let variable = |name: &str| {
            let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|&(key, _)| key == name).map(|(_, value)| value.to_owned())
        };
        let mut profile = Profile::new(Environment::read(variable, variable("OS").is_some()));
        let window = WindowSize { columns: 80, rows: 24, width: 800, height: 480 };
        profile.measure(self.has_pixel_size.then_some(window));
        for reply in self.replies.iter().chain(&["[0n"]) {
            let is_last = *reply == "[0n";
            assert!(is_last || profile.abilities().best_protocol.is_none(), "pixels too soon");
            if let Some(reply) = TerminalReply::parse(format!("\x1b{reply}").as_bytes()) {
                profile.learn(&reply);
            }
        }
        profile.abilities()
    }

    fn graphics_with(&self, more_variables: &str) -> Graphics {
        let abilities = self.abilities_in(&format!("{} {more_variables}", self.environment));
        abilities.best_protocol.unwrap_or(abilities.glyphs)
    }
}

#[test]
fn each_terminal_gets_what_it_can_show() {
    for terminal in TERMINALS {
        let Abilities { depth, pixel_mouse, .. } = terminal.abilities_in(terminal.environment);
        assert_eq!(
            (terminal.graphics_with(""), depth, pixel_mouse.is_some()),
            (terminal.graphics, terminal.depth, terminal.has_pixel_mouse),
            "{}",
            terminal.name
        );
    }
}

#[test]
fn another_terminals_variables_change_nothing() {
    let inherited =
        ["TERM_PROGRAM=WezTerm", "LC_TERMINAL=iTerm2", "VTE_VERSION=7800", "WT_SESSION=1"];
    for terminal in TERMINALS {
        for variable in inherited {
            assert_eq!(terminal.graphics_with(variable), terminal.graphics, "{}", terminal.name);
        }
    }
}

#[test]
fn a_multiplexer_is_known_by_its_replies_alone_as_over_ssh() {
    for name in ["zellij", "tmux, built with sixel"] {
        assert_eq!(KnownTerminal::named(name).abilities_in("TERM=xterm-256color").protocols, []);
    }
}

#[test]
fn the_environment_can_take_abilities_away() {
    let kitty = KnownTerminal::named("kitty");
    assert_eq!(kitty.graphics_with("NO_COLOR=1"), Sextants);
    assert_eq!(kitty.abilities_in("NO_COLOR=1 COLORTERM=truecolor").depth, Mono);
    assert_eq!(kitty.abilities_in("TERM=xterm").depth, Ansi16);
    assert_eq!(kitty.graphics_with("NO_COLOR= LANG=en_GB.utf8"), Kitty);
    assert_eq!(kitty.graphics_with("LANG=de_DE.ISO-8859-1"), Ascii);
    assert_eq!(KnownTerminal { replies: &["[2;3R"], ..USUAL }.graphics_with(""), Ascii);
    assert_eq!(KnownTerminal::named("Ghostty").graphics_with("NO_COLOR=1"), Sextants);
}

#[test]
fn the_manual_has_the_table() {
    let row = |terminal: &KnownTerminal| {
        let colours = match terminal.depth {
            Mono => "none",
            Ansi16 => "16",
            Indexed256 => "256",
            TrueColour => "full",
        };
        let KnownTerminal { name, graphics, seen, .. } = terminal;
        format!("| {name} | `{graphics}` | {colours} | {} |\n", seen.unwrap_or("no"))
    };
    let table: String = TERMINALS.iter().map(row).collect();
    let manual = include_str!("../../../docs/terminals.md").replace('\r', "");
    assert!(manual.contains(&table), "docs/terminals.md should contain:\n{table}");
}
