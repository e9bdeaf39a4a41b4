//! `lifelab` with no command: the screen.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueHint};
use ratatui::layout::Rect;

use super::arguments::{EngineOptions, PatternOptions, entropy};
use super::{Usage, output};
use crate::app::{Launch, Layout, Panels, Resumed, Start};
use crate::config::Config;
use crate::count::parse_count;
use crate::files::{Kept, Origin, Source};
use crate::format::Reading;
use crate::pattern::Pattern;
use crate::runner::Speed;
use crate::session::{Reloader, Session, Surroundings};
use crate::terminal;
use crate::universe::{Options, Universe};
use crate::view::{Camera, THEMES, Theme, Zoom};

pub(super) const EXAMPLES: &str = "\
Examples:
  lifelab
  lifelab acorn --speed 120
  lifelab --empty
  lifelab soup:300x200 --rule day-and-night --edges wrap
  lifelab run gosper -g 2^40 --json";

#[derive(Args)]
pub(super) struct Play {
    /// A file, - for standard input, a preset's name, an apgcode, or soup:WxH [default: gosper]
    #[arg(group = "start", value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// Start with a blank board, paused
    #[arg(long, group = "start")]
    empty: bool,
    /// Open the board that was kept last time
    #[arg(long, group = "start")]
    resume: bool,
    /// Fill the window with a show of soups and presets
    #[arg(long, group = "start")]
    screensaver: bool,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Generations a second [default: 30]
    #[arg(long, value_name = "N|max")]
    speed: Option<Speed>,
    /// Pause on reaching this generation
    #[arg(short, long, value_name = "N", value_parser = parse_count)]
    gens: Option<u128>,
    /// aurora, ember, moss, orchid or ink
    #[arg(long, value_name = "NAME", value_parser = Theme::named)]
    theme: Option<&'static Theme>,
    /// Reload the file whenever it is saved
    #[arg(long, requires = "pattern")]
    watch: bool,
    #[command(flatten)]
    pattern_options: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

impl Play {
    /// Everything that can be wrong is found before the screen is touched.
    pub fn execute(self) -> Result<()> {
        let (config, kept, screen) = (Config::load()?, Kept::for_user().ok(), terminal::window());
        let options = self.engine.options();
        let (start, reloader) = self.start(kept.as_ref(), screen, &options)?;
        if !io::stdout().is_terminal() {
            bail!("playing needs a terminal; `lifelab run PATTERN` works without one");
        }
        let launch = Launch {
            speed: self.speed.or(config.speed.filter(|_| !self.screensaver)),
            start,
            paused: self.paused,
            stop_at: self.gens,
            theme: self.theme.or(config.theme).unwrap_or(&THEMES[0]),
            background: config.background.unwrap_or_else(terminal::guess_background),
            keymap: config.keymap,
            folder: std::env::current_dir().unwrap_or_default(),
            seed: self.pattern_options.seed.unwrap_or_else(entropy),
            run: entropy(),
        };
        let session = Session::start(
            launch,
            Surroundings { options, kept, folders: config.folders, reloader },
            screen,
        );
        terminal::play(session, config.background.is_none())?.into_iter().for_each(output::tell);
        Ok(())
    }

    fn start(
        &self,
        kept: Option<&Kept>,
        screen: Rect,
        options: &Options,
    ) -> Result<(Start, Option<Reloader>)> {
        let runnable =
            |pattern: &Pattern| Universe::with_options(pattern, options.clone()).check_engine();
        if self.screensaver {
            return Ok((Start::Screensaver, None));
        }
        if self.empty {
            let mut blank = Reading::of(Pattern::default());
            self.pattern_options.apply(&mut blank, Some(cells_in(screen, Zoom::EXACT)))?;
            runnable(&blank.pattern)?;
            return Ok((Start::Blank(blank.pattern.rule), None));
        }
        let resumed = self
            .resume
            .then(|| kept.and_then(Kept::to_resume).context("no board has been kept yet"))
            .transpose()?;
        let origin = match &resumed {
            Some(resumable) => Origin::File(resumable.board.clone()),
            None => match &self.pattern {
                Some(argument) => self.pattern_options.origin(argument)?,
                None => Origin::Preset(&crate::presets::all()[0]),
            },
        };
        let (pattern_options, source_origin) = (self.pattern_options.clone(), origin.clone());
        let load = move || {
            let mut source: Source = source_origin.clone().load()?;
            pattern_options
                .apply(&mut source.reading, Some(cells_in(screen, Zoom::HALF_BLOCKS)))?;
            Ok(source)
        };
        let reloader = match origin {
            Origin::File(path) if self.watch => Some(Reloader::new(path, load.clone())),
            _ if self.watch => return Err(Usage("--watch needs a file".into()).into()),
            _ => None,
        };
        let source = Box::new(load()?);
        runnable(&source.reading.pattern)?;
        let start = match resumed {
            Some(resumable) => {
                let with_cells = |(id, stage, path)| {
                    Some((id, stage, Origin::File(path).load().ok()?.reading.pattern))
                };
                let drawing = resumable.drawing.and_then(with_cells);
                Start::Resumed(Box::new(Resumed { board: source.reading.pattern, drawing }))
            }
            None => Start::Pattern(source),
        };
        Ok((start, reloader))
    }
}

/// The largest grid that the window shows whole at this zoom, with its edge.
fn cells_in(screen: Rect, zoom: Zoom) -> (i128, i128) {
    let board = Layout::new(screen, Panels::default()).board;
    let area = Camera { zoom, ..Camera::new(board.width, board.height) }.area();
    let border = if zoom == Zoom::EXACT { 2 } else { 4 };
    ((area.width - 2).max(3), (area.height - border).max(3))
}
