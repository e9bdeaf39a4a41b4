//! File work and analysis, off the interface's thread.
//!
//! Writes go to one thread, in order, and are all finished before the program ends. Any other
//! chore gets a thread of its own, and makes the last one of its kind give up.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::Signal;
use crate::analysis::{self, Sighting, Spotter};
use crate::app::{Chore, Done, Message};
use crate::export::{self, Settings};
use crate::files::{self, Kept, Origin, Source, Stamp, shown_name};
use crate::format::{self, Format};
use crate::geometry::Rect;
use crate::pattern::{Cells, Pattern};
use crate::universe::{Options, Universe, Watch};

/// Terminals drop longer clipboard messages, and some choke on them.
const MAX_CLIPBOARD_BYTES: usize = 1 << 20;
const MAX_PREVIEW_BYTES: u64 = 4 << 20;
/// An inquiry that takes longer is no longer of interest.
const INQUIRY_TIME: Duration = Duration::from_secs(5);
/// Inquiries use an eighth of the memory cap, up to this.
const MAX_INQUIRY_BYTES: usize = 256 << 20;

pub(super) struct Chores {
    tools: Arc<Tools>,
    /// Each unfinished chore holds a handle on the tools.
    writes: Sender<(Chore, Arc<Tools>)>,
    writer: JoinHandle<()>,
    cancel_flags: HashMap<Discriminant<Chore>, Arc<AtomicBool>>,
}

struct Tools {
    options: Options,
    kept: Option<Kept>,
    folders: Vec<PathBuf>,
    spotter: Mutex<Spotter>,
    sender: Sender<Signal>,
}

impl Chores {
    pub fn new(
        options: Options,
        kept: Option<Kept>,
        folders: Vec<PathBuf>,
        sender: Sender<Signal>,
    ) -> Self {
        let memory = (options.memory_cap() / 8).min(MAX_INQUIRY_BYTES);
        let options = Options::new().threads(1).memory(memory);
        let tools = Arc::new(Tools { options, kept, folders, spotter: Mutex::default(), sender });
        let (writes, queue) = mpsc::channel();
        let write = |(chore, tools): (Chore, Arc<Tools>)| tools.run(chore, Watch::default());
        let writer = std::thread::spawn(move || queue.into_iter().for_each(write));
        Self { tools, writes, writer, cancel_flags: HashMap::new() }
    }

    pub fn start(&mut self, chore: Chore) {
        if matches!(chore, Chore::Save(_) | Chore::Keep(..) | Chore::Retire(..)) {
            // The writer is gone only after a panic, which is ending the program already.
            let _ = self.writes.send((chore, self.tools.clone()));
            return;
        }
        let (tools, cancel) = (self.tools.clone(), Arc::new(AtomicBool::new(false)));
        if let Some(previous) = self.cancel_flags.insert(discriminant(&chore), cancel.clone()) {
            previous.store(true, Ordering::Relaxed);
        }
        std::thread::spawn(move || {
            if matches!(chore, Chore::Settle { .. }) {
                yield_to_the_engine();
            }
            tools.run(
                chore,
                Watch { deadline: Some(Instant::now() + INQUIRY_TIME), interrupt: Some(&cancel) },
            );
        });
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.tools) > 1
    }

    pub fn finish(self) {
        drop(self.writes);
        let _ = self.writer.join();
    }
}

/// On Linux a priority belongs to one thread. Elsewhere it would slow the whole process.
fn yield_to_the_engine() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(19);
}

fn described<T>(outcome: Result<T>) -> Result<T, String> {
    outcome.map_err(|error| files::describe(&error))
}

impl Tools {
    fn run(&self, chore: Chore, watch: Watch) {
        let is_export = matches!(chore, Chore::Export(..));
        // The answer to a question that has been asked again would only confuse.
        if let Some(done) =
            self.perform(chore, watch).filter(|_| is_export || !watch.is_interrupted())
        {
            let _ = self.sender.send(Signal::App(Message::Done(done)));
        }
    }

    fn perform(&self, chore: Chore, watch: Watch) -> Option<Done> {
        Some(match chore {
            Chore::Load(origin, intent) => {
                Done::Loaded(described(load(origin)).map(Box::new), intent)
            }
            Chore::Parse(text) => {
                Done::Parsed(text.parse().map_err(|error: format::ReadError| error.to_string()))
            }
            Chore::Encode(pattern) => Done::Encoded(encode(&pattern)),
            Chore::Save(saving) => {
                let outcome = files::save(&saving.pattern, &saving.path, saving.format)
                    .map(|()| Stamp::of(&saving.path));
                Done::Saved(Box::new(saving), described(outcome))
            }
            Chore::Export(pattern, path, colours) => {
                let outcome = export::render(
                    &pattern,
                    &path,
                    &Settings::new(colours, self.options.clone()),
                    &mut |_| {},
                );
                Done::Remark(described(outcome).map(|()| format!("Exported {}", shown_name(&path))))
            }
            Chore::Probe(path) => Done::Probed(Stamp::of(&path)),
            Chore::Keep(Some((id, stage)), pattern) => {
                self.keep(|kept| kept.keep_drawing(&id, stage, &pattern))?
            }
            Chore::Keep(None, pattern) => self.keep(|kept| kept.keep_last_board(&pattern))?,
            Chore::Retire(id, saved) => self.keep(|kept| kept.retire(&id, saved))?,
            Chore::CompletePath(typed) => {
                let (text, choices) = files::complete_path(&typed);
                Done::Completed(text, choices)
            }
            Chore::ListFolder(folder) => Done::Listed(folder.clone(), files::list_folder(&folder)),
            Chore::Survey => Done::Surveyed {
                kept: self.kept.as_ref().map(Kept::list).unwrap_or_default(),
                library: files::search_folders(&self.folders),
            },
            Chore::Preview(path) => Done::Previewed(path.clone(), described(preview(&path))),
            Chore::Spot(pattern, area) => {
                Done::Spotted(self.spot(&pattern, area, watch), pattern.population())
            }
            Chore::Identify(pattern) => Done::Identified(analysis::identify_watched(
                &pattern,
                analysis::DEFAULT_EFFORT,
                &self.options,
                watch,
            )),
            Chore::Settle { pattern, effort, revision } => {
                let census = analysis::census_watched(&pattern, effort, &self.options, watch).ok();
                Done::Settled {
                    generation: census
                        .map(|census| pattern.generation + u128::from(census.lifespan)),
                    revision,
                }
            }
            Chore::Forecast(pattern, generations) => {
                Done::Forecast(described(self.forecast(&pattern, generations, watch)))
            }
        })
    }

    /// There is something to say only if it fails.
    fn keep(&self, write: impl FnOnce(&Kept) -> Result<()>) -> Option<Done> {
        let outcome = self.kept.as_ref().context("there is no home folder").and_then(write);
        described(outcome.context("cannot keep the board")).err().map(Done::NotKept)
    }

    fn spot(&self, pattern: &Pattern, area: Option<Rect>, watch: Watch) -> Option<Vec<Sighting>> {
        let mut sightings = self.spotter.lock().ok()?.spot(pattern, watch)?;
        sightings
            .retain(|sighting| area.is_none_or(|area| area.encloses(sighting.bounds.grown(4))));
        Some(sightings)
    }

    fn forecast(&self, pattern: &Pattern, generations: u128, watch: Watch) -> Result<Cells> {
        let mut universe = Universe::with_options(pattern, self.options.clone());
        universe.advance_watched(generations, watch, &mut |_| {})?;
        ensure!(
            universe.generation() - pattern.generation == generations,
            "it would take too long"
        );
        Ok(universe.cells())
    }
}

fn load(origin: Origin) -> Result<Source> {
    let mut source = origin.load()?;
    source.reading.settle_on(source.reading.pattern.rule.clone());
    Ok(source)
}

fn preview(path: &Path) -> Result<Pattern> {
    ensure!(path.metadata()?.len() <= MAX_PREVIEW_BYTES, "too large to preview");
    Ok(load(Origin::File(path.to_owned()))?.reading.pattern)
}

fn encode(pattern: &Pattern) -> Option<String> {
    let mut buffer = vec![0; MAX_CLIPBOARD_BYTES];
    let mut unused = &mut buffer[..];
    format::write(pattern, Format::Rle, &mut unused).ok()?;
    let length = MAX_CLIPBOARD_BYTES - unused.len();
    buffer.truncate(length);
    String::from_utf8(buffer).ok()
}
