//! A temporary folder, in which a student's work is unpacked, built or run.

use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

/// The folders around the one in use. What a program writes to `..` lands in these, so it stays
/// private and is removed too.
const NESTING: &str = "a/b/c/work";

/// When this is dropped, the folder is removed with all that the program left in it.
pub struct ScratchFolder {
    outermost: TempDir,
    path: PathBuf,
}

impl ScratchFolder {
    pub fn new() -> io::Result<ScratchFolder> {
        // It holds a student's work, which other users of the machine must not read.
        let private = PermissionsExt::from_mode(0o700);
        let outermost =
            tempfile::Builder::new().prefix("2048-compare-").permissions(private).tempdir()?;
        let path = outermost.path().join(NESTING);
        fs::DirBuilder::new().recursive(true).mode(0o700).create(&path)?;
        Ok(ScratchFolder { outermost, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn outermost(&self) -> &Path {
        self.outermost.path()
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        make_writable(self.outermost());
    }
}

/// Nothing can be removed from a read-only folder. Links are not followed.
fn make_writable(folder: &Path) {
    let _ = fs::set_permissions(folder, PermissionsExt::from_mode(0o700));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            make_writable(&entry.path());
        }
    }
}

/// This test checks permissions and not removal, because root can remove even a read-only folder.
#[test]
fn folders_that_a_program_closed_are_opened_but_not_through_links() {
    let scratch = ScratchFolder::new().unwrap();
    let outside = TempDir::new().unwrap();
    let inner = scratch.path().join("outer/inner");
    fs::create_dir_all(&inner).unwrap();
    std::os::unix::fs::symlink(outside.path(), scratch.path().join("link")).unwrap();
    for folder in [&inner, &scratch.path().join("outer"), outside.path()] {
        fs::set_permissions(folder, PermissionsExt::from_mode(0o500)).unwrap();
    }
    make_writable(scratch.path());
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&inner), mode(outside.path())), (0o700, 0o500));
}

#[test]
fn only_its_owner_can_read_a_copy() {
    let scratch = ScratchFolder::new().unwrap();
    assert_eq!(scratch.outermost().metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
