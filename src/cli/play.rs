//! `lifelab` with no command: the screen.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use ratatui::layout::Rect;

use super::engine_options::EngineOptions;
use super::pattern_argument::{PATTERN_HELP, standard_input};
use super::pattern_options::PatternOptions;
use crate::count::{parse_count, parse_step};
use crate::files::{self, Opener, Origin, Source, Stamp, Usage};
use crate::format::{PictureSize, Reading};
use crate::pattern::Pattern;
use crate::random::entropy;
use crate::render::{Camera, Graphics, Surface, THEMES, Theme, Zoom};
use crate::store::{Config, List, StateFolder};
use crate::tui::{
    self, Docked, Guide, Launch, Panels, Preferences, Resources, ScreenLayout, Settings, Speed,
    Start, WatchedFile,
};
use crate::universe::Universe;
use crate::work::Options;

pub(super) const EXAMPLES: &str = "\
Examples:
  lifelab
  lifelab --tour
  lifelab acorn --speed 120
  lifelab --empty
  lifelab text:Ada
  lifelab soup:300x200 --rule day-and-night --edges wrap
  lifelab run gosper -g 2^40 --json";

#[derive(Args)]
pub(super) struct PlayCommand {
    #[arg(help = format!("{PATTERN_HELP}; each gets a tab [default: standard input, or gosper]"), group = "start", value_hint = ValueHint::FilePath)]
    pattern: Vec<OsString>,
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
    pub fn execute(mut self) -> Result<()> {
        let names_nothing =
            self.pattern.is_empty() && !(self.empty || self.resume || self.screensaver);
        if names_nothing && let Ok(input) = standard_input() {
            (self.pattern, self.paused) = (vec![input.to_owned()], true);
        }
        let config = Config::load()?;
        let opener = self.pattern_options.opener(&config);
        let rules = opener.rule_sources();
        let settings = Settings::from_config(&config)?;
        let (kept, options) = (StateFolder::for_user().ok(), self.engine.options());
        let progress = kept.as_ref().map(|kept| kept.entries(List::Progress)).unwrap_or_default();
        let is_plain_start = names_nothing && self.pattern.is_empty() && !self.tour;
        let drawing =
            kept.as_ref().filter(|_| is_plain_start).and_then(StateFolder::latest_drawing);
        let docked = Docked {
            offer: drawing.is_some() || Guide::would_offer_tour(&progress),
            ..Docked::default()
        };
        let board = ScreenLayout::new(tui::window(), Panels::default(), docked).board;
        let mut warnings = Vec::new();
        let zoom = if self.empty { Zoom::EXACT } else { Zoom::HALF_BLOCKS };
        // A character of Braille holds two cells by four.
        let window = PictureSize::Within(
            2 * u32::from(board.width.max(2) - 1),
            4 * u32::from(board.height.max(2) - 1),
        );
        let picture_size = self.pattern_options.width.map_or(window, PictureSize::Width);
        let opener = Opener { window: Some(cells_in(board, zoom)), picture_size, ..opener };
        let (starts, watched) = self.starts(kept.as_ref(), &opener, &options, &mut warnings)?;
        if !io::stdout().is_terminal() {
            bail!("playing needs a terminal; `lifelab run PATTERN` works without one");
        }
        let launch = Launch {
            speed: self.speed,
            usual_speed: settings.speed.unwrap_or_default(),
            starts,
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
            drawing,
            folder: std::env::current_dir().unwrap_or_default(),
            seed: self.pattern_options.seed.unwrap_or_else(entropy),
            run: entropy(),
        };
        let resources = Resources { options, kept, folders: settings.folders, rules, watched };
        tui::play(launch, resources, settings.background.is_none())
    }

    /// What each tab starts with, and the file to watch.
    fn starts(
        &self,
        kept: Option<&StateFolder>,
        opener: &Opener,
        options: &Options,
        warnings: &mut Vec<String>,
    ) -> Result<(Vec<Start>, Option<WatchedFile>)> {
        let origins = self.pattern.iter().map(|argument| opener.origin(argument));
        let mut origins = origins.collect::<Result<Vec<_>>>()?;
        // The seed also decides the soups that are made while playing.
        let idle = self.pattern_options.idle_options(&origins).into_iter();
        warnings.extend(idle.filter(|(name, _)| *name != "--seed").map(|(_, warning)| warning));

        if self.screensaver {
            if self.pattern_options.changes_the_rule() {
                warnings
                    .push("--rule, --edges and --size do nothing in the screensaver".to_owned());
            }
            return Ok((vec![Start::Screensaver], None));
        }
        if self.empty {
            let mut blank = Reading::of(Pattern::default());
            opener.apply(opener.chosen_rule(&opener.rule_sources(), None)?, &mut blank)?;
            check_engine(&blank.pattern, options)?;
            return Ok((vec![Start::Blank(blank.pattern.rule)], None));
        }
        if self.resume {
            return Ok((resume_all(kept, opener, options, warnings)?, None));
        }
        let watched_file = match &origins[..] {
            [Origin::File(path)] if self.watch => Some((path.clone(), Stamp::of(path))),
            _ if self.watch => return Err(Usage("--watch needs one file".into()).into()),
            _ => None,
        };
        if origins.is_empty() {
            origins.push(Origin::Preset(&crate::presets::all()[0]));
        }
        let sources = origins.into_iter().map(|origin| read(origin, opener, options));
        let mut sources = sources.collect::<Result<Vec<_>>>()?;
        if let Some(kept) = kept {
            sources.iter_mut().for_each(|source| kept.detach(source));
        }
        let watched = watched_file.map(|file| watch_file(file, &sources[0], opener.clone()));
        Ok((sources.into_iter().map(|source| Start::Pattern(Box::new(source))).collect(), watched))
    }
}

fn check_engine(pattern: &Pattern, options: &Options) -> Result<()> {
    Ok(Universe::with_options(pattern, options.clone()).check_engine()?)
}

fn read(origin: Origin, opener: &Opener, options: &Options) -> Result<Source> {
    let source = opener.read(origin, options)?;
    check_engine(&source.reading.pattern, options)?;
    Ok(source)
}

/// The kept tabs. One that cannot be read is only warned of, as long as another can.
fn resume_all(
    kept: Option<&StateFolder>,
    opener: &Opener,
    options: &Options,
    warnings: &mut Vec<String>,
) -> Result<Vec<Start>> {
    let (mut starts, mut failures) = (Vec::new(), Vec::new());
    for resumable in kept.map(StateFolder::to_resume).unwrap_or_default() {
        match resumable.load(|path| Ok(read(Origin::File(path), opener, options)?.reading), options)
        {
            Ok(resumed) => starts.push(Start::Resumed(Box::new(resumed))),
            Err(error) => failures.push(error),
        }
    }
    if starts.is_empty() {
        return Err(failures.pop().unwrap_or(anyhow::anyhow!("no board has been kept yet")));
    }
    warnings.extend(failures.iter().map(files::describe));
    Ok(starts)
}

/// Watches a pattern's file, and the file of its rule.
fn watch_file(file: (PathBuf, Option<Stamp>), source: &Source, opener: Opener) -> WatchedFile {
    let rule_file = opener.rule_file_of(source).map(|path| (path.clone(), Stamp::of(&path)));
    let (origin, files) =
        (source.origin.clone(), [file].into_iter().chain(rule_file.clone()).collect());
    let reload = move |limits: &Options| {
        let source = opener.read(origin.clone(), limits)?;
        // Once the rule's file has been edited, it wins over the copy that the pattern carries.
        let edited = rule_file.as_ref().filter(|(path, stamp)| {
            Stamp::of(path) != *stamp && opener.rule_file_of(&source).as_ref() == Some(path)
        });
        edited
            .map_or(Ok(source), |(path, _)| opener.or_rule_file(path).read(origin.clone(), limits))
    };
    WatchedFile { files, reload: Box::new(reload) }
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
