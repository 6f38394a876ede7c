//! `bench` and `report`.

use std::{path::Path, process::ExitCode};

use anyhow::{Result, bail};
use pilot2048_core::{Board, Config, Error, Pipeline, Registry, Slot};

use super::{all_cores, hint::names_file, ignored, stop_flag};
use crate::{
    bench::{
        Record, contestants, page,
        pools::Pools,
        replays::{Course, Replays},
        results::{self, Writer},
        runner::{Job, Runner},
        stage::{self, Stage},
        summary::summarise,
        unused_name,
    },
    cli::{BenchArgs, Global, ReportArgs},
    output,
    page_file::PageFile,
};

pub fn run(registry: &Registry, own: Config, args: &BenchArgs, flags: &Global) -> Result<ExitCode> {
    let mut configs = vec![(contestants::own_name(&own, flags), own.clone())];
    for rival in &args.vs {
        configs.push((rival.clone(), contestants::rival(registry, &own, rival)?));
    }
    ignored::warn_of_simulator(&own);
    for (_, rival) in &configs[1..] {
        if rival.ron(Slot::Source) != own.ron(Slot::Source) {
            ignored::warn_of_simulator(rival);
        }
    }
    let stage = Stage::new(starts(args.from.as_deref())?, args.target);
    let (mut pipelines, mut records) = (Vec::new(), Vec::new());
    for (name, config) in configs {
        let pipeline = Pipeline::new(registry, config);
        records.push(Record::of(&name, &pipeline, &stage, &records)?);
        pipelines.push(pipeline);
    }
    let open = |path| Writer::open(path, args.seed, &mut records);
    let writer = args.out.as_deref().map(open).transpose()?;
    let page = reserve_page(args.report.as_deref())?;
    let pools = args.pools.as_deref().map(Pools::open).transpose()?;
    let replays = args.save_games.as_deref().map(Replays::open).transpose()?;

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
        if replays.is_some() {
            log::info!("--save-games saves only the games that are played now");
        }
    }
    // Game by game, so that a run that is cut short still has pairs.
    let jobs = numbers
        .flat_map(|number| (0..finished.len()).map(move |contestant| Job { contestant, number }))
        .filter(|job| finished[job.contestant].binary_search(&job.number).is_err());

    let progress = output::progress_bar((total - resumed) as u64, "games", flags);
    let threads = args.threads.map_or(all_cores().get(), usize::from);
    let runner = Runner {
        pipelines: &pipelines,
        stage: &stage,
        seed: args.seed,
        threads: threads.min(total - resumed),
        stop: stop_flag(),
    };
    let played = runner.run_traced(jobs, |contestant, game, course: Course| {
        if let (0, Some(pools)) = (contestant, &pools) {
            pools.add(&course.boards)?;
        }
        if let Some(replays) = &replays {
            replays.add(contestant, &game, &course)?;
        }
        records[contestant].games.push(game);
        progress.inc(1);
        writer
            .as_ref()
            .map_or(Ok(()), |writer| writer.append(contestant, &game))
    });
    progress.finish_and_clear();
    played?;

    present(&mut records, page, flags)?;
    let done: usize = records.iter().map(|record| record.games.len()).sum();
    match writer {
        _ if done == total => Ok(ExitCode::SUCCESS),
        Some(_) => bail!("interrupted after {done} of {total} games; the same command resumes"),
        None => bail!("interrupted after {done} of {total} games; with --out a run can resume"),
    }
}

fn starts(from: Option<&str>) -> Result<Vec<Board>, Error> {
    let starts = match from {
        None => Ok(Vec::new()),
        Some(name) if names_file(name) => stage::starts_in(Path::new(name)),
        Some(board) => stage::typed_start(board).map(|board| vec![board]),
    };
    starts.map_err(|error| Error::config(format!("--from: {error:#}")))
}

pub fn report(args: &ReportArgs, flags: &Global) -> Result<ExitCode> {
    let page = reserve_page(args.report.as_deref())?;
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
                Some(index) => {
                    if record.contestant.identity.is_garbled() {
                        log::warn!(
                            "{}: an older release stored only part of this searcher's options, so \
                             different configs may be merged as {}",
                            file.display(),
                            merged[index].contestant.name
                        );
                    }
                    merged[index].games.append(&mut record.games);
                }
                None => {
                    record.contestant.name = unused_name(&record.contestant.name, &merged);
                    merged.push(record);
                }
            }
        }
    }
    present(&mut merged, page, flags).map(|()| ExitCode::SUCCESS)
}

fn reserve_page(path: Option<&Path>) -> Result<Option<PageFile>, Error> {
    (path.map(|path| PageFile::reserve(path, page::SIGNATURE))).transpose()
}

fn present(records: &mut [Record], page: Option<PageFile>, flags: &Global) -> Result<()> {
    for record in records.iter_mut() {
        let (conflicts, name) = (record.tidy(), &record.contestant.name);
        if conflicts > 0 {
            log::warn!(
                "{name} has {conflicts} games twice with different scores; the lower counts"
            );
        }
    }
    let summaries = summarise(records);
    let written = page.map_or(Ok(()), |file| file.write(&page::html(records, &summaries)?));
    for summary in &summaries {
        match flags.json {
            true => output::json(summary)?,
            false => output::line(summary.text())?,
        }
    }
    written
}
