//! `bench` and `report`.

use std::{fs, io::Read, path::Path, process::ExitCode};

use anyhow::{Result, bail};
use pilot2048_core::{Config, Error, Pipeline, Registry};

use super::{all_cores, stop_flag};
use crate::{
    bench::{
        Record, contestants, page,
        results::{self, Writer},
        runner::{Job, Runner},
        summary::summarise,
        unused_name,
    },
    cli::{BenchArgs, Global, ReportArgs},
    output,
};

pub fn run(registry: &Registry, own: Config, args: &BenchArgs, flags: &Global) -> Result<ExitCode> {
    let mut configs = vec![(contestants::own_name(&own, flags), own.clone())];
    for rival in &args.vs {
        configs.push((rival.clone(), contestants::rival(registry, &own, rival)?));
    }
    let (mut pipelines, mut records) = (Vec::new(), Vec::new());
    for (name, config) in configs {
        let pipeline = Pipeline::new(registry, config);
        let contestant = contestants::identify(unused_name(&name, &records), &pipeline)?;
        records.push(Record {
            contestant,
            games: Vec::new(),
        });
        pipelines.push(pipeline);
    }
    let open = |path| Writer::open(path, args.seed, &mut records);
    let writer = args.out.as_deref().map(open).transpose()?;
    check_page_path(args.report.as_deref())?;

    let numbers = (args.shard.index - 1..args.games).step_by(args.shard.count as usize);
    for record in &mut records {
        let is_ours =
            |number: u32| number < args.games && number % args.shard.count == args.shard.index - 1;
        record.games.retain(|game| is_ours(game.number));
        record.tidy();
    }
    let finished: Vec<Vec<u32>> = (records.iter())
        .map(|record| record.games.iter().map(|game| game.number).collect())
        .collect();
    let total = numbers.len() * records.len();
    let resumed: usize = finished.iter().map(Vec::len).sum();
    if resumed > 0 {
        log::info!("Resuming: {resumed} of {total} games are finished");
    }
    // Game by game, so that a run that is cut short still has pairs.
    let jobs = numbers
        .flat_map(|number| (0..finished.len()).map(move |contestant| Job { contestant, number }))
        .filter(|job| finished[job.contestant].binary_search(&job.number).is_err());

    let progress = output::progress_bar((total - resumed) as u64, "games", flags);
    let threads = args.threads.map_or(all_cores().get(), usize::from);
    let runner = Runner {
        pipelines: &pipelines,
        seed: args.seed,
        threads: threads.min(total - resumed),
        stop: stop_flag(),
    };
    let played = runner.run(jobs, |contestant, game| {
        records[contestant].games.push(game);
        progress.inc(1);
        writer
            .as_ref()
            .map_or(Ok(()), |writer| writer.append(contestant, &game))
    });
    progress.finish_and_clear();
    played?;

    present(&mut records, args.report.as_deref(), flags)?;
    let done: usize = records.iter().map(|record| record.games.len()).sum();
    match writer {
        _ if done == total => Ok(ExitCode::SUCCESS),
        Some(_) => bail!("interrupted after {done} of {total} games; the same command resumes"),
        None => bail!("interrupted after {done} of {total} games; with --out a run can resume"),
    }
}

pub fn report(args: &ReportArgs, flags: &Global) -> Result<ExitCode> {
    check_page_path(args.report.as_deref())?;
    let mut merged: Vec<Record> = Vec::new();
    for file in &args.files {
        // A config that competes against itself in one file stays two contestants.
        let mut taken = Vec::new();
        for mut record in results::read(file)? {
            let same = (0..merged.len()).find(|index| {
                merged[*index].contestant.identity == record.contestant.identity
                    && !taken.contains(index)
            });
            taken.push(same.unwrap_or(merged.len()));
            match same {
                Some(index) => merged[index].games.append(&mut record.games),
                None => {
                    record.contestant.name = unused_name(&record.contestant.name, &merged);
                    merged.push(record);
                }
            }
        }
    }
    present(&mut merged, args.report.as_deref(), flags).map(|()| ExitCode::SUCCESS)
}

/// Before the games, so that a slip costs neither their results nor a stored file.
fn check_page_path(path: Option<&Path>) -> Result<(), Error> {
    let Some(path) = path else { return Ok(()) };
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let mut start = Vec::new();
    if path.is_file() {
        fs::File::open(path)
            .and_then(|file| file.take(1).read_to_end(&mut start))
            .ok();
    }
    let fault = if path.is_dir() {
        "is a folder"
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        "is in a folder that does not exist"
    } else if !b"<".starts_with(&start) {
        "exists and is not a page, so it is not overwritten"
    } else {
        return Ok(());
    };
    Err(Error::config(format!(
        "--report: {} {fault}",
        path.display()
    )))
}

fn present(records: &mut [Record], page: Option<&Path>, flags: &Global) -> Result<()> {
    for record in records.iter_mut() {
        let (conflicts, name) = (record.tidy(), &record.contestant.name);
        if conflicts > 0 {
            log::warn!(
                "{name} has {conflicts} games twice with different scores; the lower counts"
            );
        }
    }
    let summaries = summarise(records);
    let written = page.map_or(Ok(()), |path| page::write(path, records, &summaries));
    for summary in &summaries {
        match flags.json {
            true => output::json(summary)?,
            false => output::line(summary.text())?,
        }
    }
    written
}
