//! Rebuilds this run's command line for fewer students: to start a worker, or to tell the user what to rerun.

use std::ffi::OsString;
use std::path::Path;

use crate::cli::{Comparison, USUAL_GAMES};

/// The arguments that make `2048` check only `paths`, with the same options as `comparison`.
pub fn arguments_for(comparison: &Comparison, paths: &[&Path]) -> Vec<OsString> {
    // Every field is named, so that a new option can't be forgotten here.
    let Comparison {
        programs: _,
        build,
        program,
        out,
        jobs,
        arguments,
        start_keys,
        move_keys,
        menu_key,
        time_limit,
        screens,
        reference,
        games,
        output,
    } = comparison;
    let mut words = vec![OsString::from("compare")];
    for (flag, is_set) in [
        ("--build", build),
        ("--screens", screens),
        ("--reference", reference),
        ("--json", &output.json),
    ] {
        if *is_set {
            words.push(flag.into());
        }
    }
    for (flag, value) in [
        ("--program", program.clone().map(OsString::from)),
        ("--out", out.clone().map(OsString::from)),
        ("--jobs", jobs.map(|count| count.to_string().into())),
        ("--start-keys", start_keys.clone().map(OsString::from)),
        ("--move-keys", move_keys.as_ref().map(|keys| keys.names().into())),
        ("--menu-key", menu_key.clone().map(OsString::from)),
        ("--time-limit", time_limit.map(|seconds| seconds.to_string().into())),
        ("--games", (*games != USUAL_GAMES).then(|| games.to_string().into())),
    ] {
        if let Some(value) = value {
            // Without the `=`, a value that starts with a dash would be taken for an option.
            if value.as_encoded_bytes().starts_with(b"-") {
                words.push([flag.into(), "=".into(), value].into_iter().collect());
            } else {
                words.extend([flag.into(), value]);
            }
        }
    }
    words.extend(paths.iter().map(OsString::from));
    if !arguments.is_empty() {
        words.push("--".into());
        words.extend(arguments.iter().cloned());
    }
    words
}
