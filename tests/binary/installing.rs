//! `make install`, with a binary that is already built.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Output, Stdio};

use crate::support::player::{BINARY, Player};
use crate::support::pty::spawn;

/// Runs the Makefile beside the folder's `2048`, and installs under `the root` in that folder.
fn make(folder: &Player, target: &str) -> Output {
    let makefile = concat!(env!("CARGO_MANIFEST_DIR"), "/Makefile");
    let mut make = Command::new("make");
    make.args(["-f", makefile, "--assume-old=2048", target, "DESTDIR=the root", "PREFIX=/usr"]);
    make.current_dir(&folder.0).env_remove("MAKEFLAGS");
    spawn(make.stdout(Stdio::piped()).stderr(Stdio::piped())).wait_with_output().unwrap()
}

/// The name and mode of each installed file that is not empty.
fn installed(folder: &Player) -> Vec<(String, u32)> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder.path("the root")).sort_by_file_name() {
        let entry = entry.unwrap();
        let metadata = entry.metadata().unwrap();
        if metadata.is_file() && metadata.len() > 0 {
            let name = entry.file_name().to_string_lossy().into_owned();
            files.push((name, metadata.permissions().mode() & 0o777));
        }
    }
    files
}

#[test]
fn install_puts_five_files_in_place_and_uninstall_removes_them() {
    let folder = Player::new();
    symlink(BINARY, folder.path("2048")).unwrap();
    let output = make(&folder, "install");
    assert!(output.status.success(), "{output:?}");
    let expected = [
        ("2048", 0o755),
        ("2048", 0o644),
        ("2048.fish", 0o644),
        ("2048.6", 0o644),
        ("_2048", 0o644),
    ];
    assert_eq!(installed(&folder), expected.map(|(name, mode)| (name.to_owned(), mode)));
    assert!(make(&folder, "uninstall").status.success());
    assert_eq!(installed(&folder), []);
}

#[test]
fn a_binary_for_another_machine_is_installed_alone_or_not_at_all() {
    let folder = Player::new();
    folder.write("2048", b"\x7fELF\0\0\0\0");
    fs::set_permissions(folder.path("2048"), PermissionsExt::from_mode(0o755)).unwrap();
    let output = make(&folder, "install");
    assert!(!output.status.success() && !folder.path("the root").exists(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("make install-bin"), "{output:?}");
    assert!(make(&folder, "install-bin").status.success());
    assert_eq!(installed(&folder), [("2048".to_owned(), 0o755)]);
}
