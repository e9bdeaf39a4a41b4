//! Durable writes, off the interface's thread.
//!
//! Writes to the state folder form one queue, and each file that the user chose has its own. So
//! writes that depend on each other stay in order, and a long export delays no autosave.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::request::{Reply, WriteJob, WrittenFile};
use super::tools::Tools;
use crate::files::shown_name;

#[derive(Clone)]
pub(super) struct Writer {
    tools: Arc<Tools>,
    writes: Arc<Mutex<Vec<PendingWrite>>>,
}

struct PendingWrite {
    file: WrittenFile,
    /// `None` once it has begun.
    job: Option<(WriteJob, Reply)>,
}

fn share_a_queue(a: &WrittenFile, b: &WrittenFile) -> bool {
    matches!((a, b), (WrittenFile::Kept(_), WrittenFile::Kept(_))) || a == b
}

impl Writer {
    pub fn new(tools: Arc<Tools>) -> Self {
        Self { tools, writes: Arc::default() }
    }

    fn writes(&self) -> MutexGuard<'_, Vec<PendingWrite>> {
        self.writes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, file: WrittenFile, job: WriteJob, reply: Reply) {
        let mut writes = self.writes();
        let has_thread = writes.iter().any(|write| share_a_queue(&write.file, &file));
        writes.retain(|write| write.file != file || write.job.is_none());
        writes.push(PendingWrite { file: file.clone(), job: Some((job, reply)) });
        if !has_thread {
            let writer = self.clone();
            std::thread::spawn(move || writer.work_through(&file));
        }
    }

    /// Carries out the writes in the same queue as `file`, until there are none.
    fn work_through(&self, file: &WrittenFile) {
        let first = |writes: &[PendingWrite]| {
            writes.iter().position(|write| share_a_queue(&write.file, file))
        };
        let mut writes = self.writes();
        while let Some((job, reply)) = first(&writes).and_then(|index| writes[index].job.take()) {
            drop(writes);
            let value = job(&self.tools, reply.cancel_token());
            // The answer goes out under the lock, so whoever finds no write left has been sent it.
            writes = self.writes();
            writes.retain(|write| write.job.is_some() || !share_a_queue(&write.file, file));
            reply.send(value);
        }
    }

    pub fn unfinished(&self) -> Vec<String> {
        let name = |write: &PendingWrite| match &write.file {
            WrittenFile::Kept(_) => "the kept board".to_owned(),
            WrittenFile::Chosen(path) => shown_name(path),
        };
        let mut names: Vec<String> = self.writes().iter().map(name).collect();
        names.sort();
        names.dedup();
        names
    }

    pub fn has_kept_everything(&self) -> bool {
        !self.writes().iter().any(|write| matches!(write.file, WrittenFile::Kept(_)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::tui::jobs::request::{Task, Work};

    #[test]
    fn a_newer_write_replaces_a_waiting_one_and_other_files_do_not_wait() {
        let writer = Writer::new(Arc::new(Tools::for_tests(None)));
        let ((answers, answered), (open_gate, gate)) = (mpsc::channel(), mpsc::channel::<()>());
        let (has_begun, begun) = mpsc::channel();
        let add = |id: u64, file: WrittenFile, job: Box<dyn FnOnce() + Send>| {
            let (request, ticket) = Task::write(file, |_, _| job()).into_request(id);
            let answers = answers.clone();
            let deliver = Arc::new(move |answer| answers.send(answer).unwrap());
            let (Work::Write(file, job), reply) = request.into_parts(deliver) else { panic!() };
            writer.add(file, job, reply);
            Some(ticket)
        };
        let drawing = || WrittenFile::Kept("drawing".to_owned());
        let slow = move || (has_begun.send(()).unwrap(), gate.recv().unwrap()).0;
        let mut tickets = vec![add(0, drawing(), Box::new(slow))];
        begun.recv().unwrap();
        tickets.extend((1..=3).map(|id| add(id, drawing(), Box::new(|| {}))));
        tickets.push(add(4, WrittenFile::Chosen("a.rle".into()), Box::new(|| {})));

        let mut next = || {
            let mut answer = answered.recv().unwrap();
            (answer.id(), answer.claim(&mut tickets[answer.id() as usize]).is_some())
        };
        assert_eq!([next(), next(), next()], [(1, false), (2, false), (4, true)]);
        assert_eq!(writer.unfinished(), ["the kept board"]);
        open_gate.send(()).unwrap();
        assert_eq!([next(), next()], [(0, true), (3, true)]);
        assert!(writer.unfinished().is_empty());
    }
}
