//! `lifelab` with no command: the screen.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueHint};
use ratatui::layout::Rect;

use super::Usage;
use super::engine_options::EngineOptions;
use super::pattern_options::{PatternOptions, entropy};
use crate::count::{parse_count, parse_step};
use crate::format::{ReadOptions, Reading};
use crate::pattern::Pattern;
use crate::picture::{Camera, Graphics, Surface, THEMES, Theme, Zoom};
use crate::rule::RuleSources;
use crate::store::{self, Config, Kept, List, Origin, Source, Stamp};
use crate::tui::{
    self, Docked, Guide, Launch, Panels, Preferences, Resumed, ScreenLayout, Settings, Speed,
    Start, Surroundings, WatchedFile,
};
use crate::universe::Universe;
use crate::work::Options;

pub(super) const EXAMPLES: &str = "\
Examples:
  lifelab
  lifelab --tour
  lifelab acorn --speed 120
  lifelab --empty
  lifelab soup:300x200 --rule day-and-night --edges wrap
  lifelab run gosper -g 2^40 --json";

#[derive(Args)]
pub(super) struct PlayCommand {
    /// A file, - for standard input, a preset's name, an apgcode, or soup:WxH [default: gosper]
    #[arg(group = "start", value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// Start with a blank board, paused
    #[arg(long, group = "start")]
    empty: bool,
    /// Open the board that was kept last time
    #[arg(long, group = "start")]
    resume: bool,
    /// Learn Life and the keys, in two minutes
    #[arg(long, conflicts_with = "screensaver")]
    tour: bool,
    /// Fill the window with a show of soups and presets
    #[arg(long, group = "start")]
    screensaver: bool,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Steps a second [default: 30]
    #[arg(long, value_name = "N|max")]
    speed: Option<Speed>,
    /// Generations in a step, when playing and when stepping forward and back [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_step)]
    step: Option<u128>,
    /// Pause on reaching this generation
    #[arg(short, long, value_name = "N", value_parser = parse_count)]
    gens: Option<u128>,
    /// aurora, ember, moss, orchid or ink
    #[arg(long, value_name = "NAME", value_parser = Theme::named)]
    theme: Option<&'static Theme>,
    /// auto, kitty, sixel, iterm, octants, sextants, braille, blocks or ascii [default: auto]
    #[arg(long, value_name = "MODE", value_parser = |text: &str| Graphics::parse_choice(text).map(GraphicsChoice))]
    graphics: Option<GraphicsChoice>,
    /// Leave no trail where cells have died
    #[arg(long)]
    no_trails: bool,
    /// Reload the file whenever it is saved
    #[arg(long, requires = "pattern")]
    watch: bool,
    #[command(flatten)]
    pattern_options: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// `auto` is `None`. It still has to be told from no flag at all, since it overrides the config.
#[derive(Clone, Copy)]
struct GraphicsChoice(Option<Graphics>);

impl PlayCommand {
    /// Everything that can be wrong is found before the screen is touched.
    pub fn execute(self) -> Result<()> {
        let config = Config::load()?;
        let rules = self.pattern_options.rule_sources(&config);
        let settings = Settings::from_config(&config)?;
        let (kept, options) = (Kept::for_user().ok(), self.engine.options());
        let progress = kept.as_ref().map(|kept| kept.entries(List::Progress)).unwrap_or_default();
        let docked = Docked { tour_offer: Guide::would_offer_tour(&progress), ..Docked::default() };
        let board = ScreenLayout::new(tui::window(), Panels::default(), docked).board;
        let mut warnings = Vec::new();
        let (start, watched) = self.start(kept.as_ref(), board, &options, &rules, &mut warnings)?;
        if !io::stdout().is_terminal() {
            bail!("playing needs a terminal; `lifelab run PATTERN` works without one");
        }
        let launch = Launch {
            speed: self.speed,
            usual_speed: settings.speed.unwrap_or_default(),
            start,
            warnings,
            paused: self.paused,
            takes_tour: self.tour,
            stop_at: self.gens,
            step: self.step,
            preferences: Preferences {
                theme: self.theme.or(settings.theme).unwrap_or(&THEMES[0]),
                background: settings.background.unwrap_or_else(tui::guess_background),
                graphics: self.graphics.map_or(settings.graphics, |choice| choice.0),
                has_trails: settings.has_trails && !self.no_trails,
                glides: settings.glides,
            },
            keymap: settings.keymap,
            progress,
            folder: std::env::current_dir().unwrap_or_default(),
            seed: self.pattern_options.seed.unwrap_or_else(entropy),
            run: entropy(),
        };
        let surroundings =
            Surroundings { options, kept, folders: settings.folders, rules, watched };
        tui::play(launch, surroundings, settings.background.is_none())
    }

    fn start(
        &self,
        kept: Option<&Kept>,
        board: Rect,
        options: &Options,
        rules: &RuleSources,
        warnings: &mut Vec<String>,
    ) -> Result<(Start, Option<WatchedFile>)> {
        // The seed also decides the soups that are made while playing.
        let idle_options = |origin: Option<&Origin>| {
            let idle = self.pattern_options.idle_options(origin).into_iter();
            idle.filter(|(name, _)| *name != "--seed").map(|(_, warning)| warning)
        };
        if self.screensaver || self.empty {
            warnings.extend(idle_options(None));
        }
        let runnable =
            |pattern: &Pattern| Universe::with_options(pattern, options.clone()).check_engine();
        if self.screensaver {
            if self.pattern_options.changes_the_rule() {
                warnings
                    .push("--rule, --edges and --size do nothing in the screensaver".to_owned());
            }
            return Ok((Start::Screensaver, None));
        }
        if self.empty {
            let mut blank = Reading::of(Pattern::default());
            let chosen = self.pattern_options.chosen_rule(rules, None)?;
            self.pattern_options.apply(chosen, &mut blank, Some(cells_in(board, Zoom::EXACT)))?;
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
        warnings.extend(idle_options(Some(&origin)));
        let (window, watched_path) = (
            cells_in(board, Zoom::HALF_BLOCKS),
            match &origin {
                Origin::File(path) if self.watch => Some((path.clone(), Stamp::of(path))),
                _ if self.watch => return Err(Usage("--watch needs a file".into()).into()),
                _ => None,
            },
        );
        let source = Box::new(self.pattern_options.read(origin, rules, Some(window), options)?);
        runnable(&source.reading.pattern)?;
        let watched = watched_path.map(|file| self.watch_file(file, &source, rules, window));
        let start = match resumed {
            Some(resumable) => {
                let limits = ReadOptions { limits: options.clone(), ..ReadOptions::default() };
                let with_cells = |(inheritance, edition, path)| {
                    let loaded = Origin::File(path)
                        .load(&limits)
                        .inspect_err(|error| warnings.push(store::describe(error)));
                    Some((inheritance, edition, loaded.ok()?.reading.pattern))
                };
                let drawing = resumable.drawing.and_then(with_cells);
                warnings.extend(
                    source.reading.warnings.iter().map(|it| format!("The kept board: {it}")),
                );
                Start::Resumed(Box::new(Resumed { board: source.reading.pattern, drawing }))
            }
            None => Start::Pattern(source),
        };
        Ok((start, watched))
    }

    /// Watches a pattern's file, and the file of its rule.
    fn watch_file(
        &self,
        file: (PathBuf, Option<Stamp>),
        source: &Source,
        rules: &RuleSources,
        window: (i128, i128),
    ) -> WatchedFile {
        let rule_file = self
            .pattern_options
            .rule_file_of(source, rules)
            .map(|path| (path.clone(), Stamp::of(&path)));
        let (pattern_options, origin, rules) =
            (self.pattern_options.clone(), source.origin.clone(), rules.clone());
        let files = [file].into_iter().chain(rule_file.clone()).collect();
        let reload = move |limits: &Options| {
            let read =
                |how: &PatternOptions| how.read(origin.clone(), &rules, Some(window), limits);
            let source = read(&pattern_options)?;
            // Once the rule's file has been edited, it wins over the copy that the pattern carries.
            let edited = rule_file.as_ref().filter(|(path, stamp)| {
                Stamp::of(path) != *stamp
                    && pattern_options.rule_file_of(&source, &rules).as_ref() == Some(path)
            });
            edited.map_or(Ok(source), |(path, _)| read(&pattern_options.or_rule_file(path)))
        };
        WatchedFile { files, reload: Box::new(reload) }
    }
}

/// The largest grid that a `board` of this size shows whole at this zoom, with its edge.
fn cells_in(board: Rect, zoom: Zoom) -> (i128, i128) {
    let area = Camera::new(board.width, board.height, Surface::text(Graphics::Braille))
        .with_zoom(zoom)
        .area();
    // The edge is drawn in a character on each side, which in half blocks is two cells tall.
    let border = if zoom == Zoom::EXACT { 2 } else { 4 };
    ((area.width - 2).max(3), (area.height - border).max(3))
}
