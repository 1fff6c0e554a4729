//! The last step of building a file list: finds the nearby files that the bot can see but may not
//! read.

use std::collections::{BTreeSet, HashSet};
use std::mem;
use std::path::{Path, PathBuf};

use super::FileSearch;
use crate::entrant::list::folder;
use crate::entrant::list::names::{name_of, prefix_of};
use crate::entrant::list::neighbourhood::FolderListing;

impl FileSearch<'_> {
    /// Lists the entries that appear in the bot's working folder and its parent, and marks those
    /// that do not belong to the bot as withheld.
    pub(super) fn withhold_the_rest(&mut self) {
        let mut seen = mem::take(&mut self.links);
        seen.extend(mem::take(&mut self.list.withheld));
        seen.extend(self.list.beside.iter().chain(&self.list.above).cloned());

        let home = self.list.home.clone();
        for folder in self.visible_folders() {
            let entries = self.visible_entries(&folder);
            if folder == home {
                self.list.beside.extend(entries.iter().cloned());
            } else if Some(&*folder) == home.parent() {
                self.list.above.extend(entries.iter().cloned());
            }
            seen.extend(entries.into_iter().filter(|it| !home.starts_with(it)));
        }
        self.withhold_unless_own(seen);
    }

    /// The searched folders, and all ancestors of the bot's folder and of the folders that it
    /// imports from.
    fn visible_folders(&self) -> BTreeSet<PathBuf> {
        let used = self.searched.iter().filter(|it| self.is_used(it)).chain([&self.list.home]);
        let above = used.flat_map(|it| it.ancestors().skip(1)).map(Path::to_owned);
        above.chain(self.searched.iter().cloned()).collect()
    }

    /// The entries of `folder` that the bot can see: its own files, and those that its code
    /// mentions. In a searched folder, the bot also sees every other entry that is neither hidden
    /// nor private.
    fn visible_entries(&self, folder: &PathBuf) -> BTreeSet<PathBuf> {
        let (listing, is_searched) =
            (self.neighbourhood.listing(folder), self.searched.contains(folder));
        let is_visible = |it: &&PathBuf| {
            (is_searched && !name_of(it).starts_with('.'))
                || self.mentions.iter().any(|code| code.has_word_for(it))
        };
        let open = listing.open.iter().filter(is_visible).filter(|it| !folder::is_litter(it));
        let own = self.listed.iter().filter(|it| it.parent() == Some(folder));
        let private = self.visible_private_entries(&listing, is_searched);
        open.chain(own).chain(private).cloned().collect()
    }

    /// The private entries that the bot's code mentions. In a searched folder it is enough that the
    /// code contains the entry's extension, since the code could compute the rest of the name.
    fn visible_private_entries<'a>(
        &self,
        listing: &'a FolderListing,
        is_searched: bool,
    ) -> Vec<&'a PathBuf> {
        let mut found = Vec::new();
        for code in self.mentions.iter().filter(|_| !listing.private_by_prefix.is_empty()) {
            let prefixes = code.words.iter().map(|word| prefix_of(word.as_ref()));
            found.extend(prefixes.filter_map(|it| listing.private_by_prefix.get(it)).flatten());
            let extensions = code.extensions.iter().filter(|_| is_searched);
            found
                .extend(extensions.filter_map(|it| listing.private_by_extension.get(it)).flatten());
        }
        found
    }

    /// Marks each of the `seen` paths as withheld or as a rival's, unless the path belongs to the
    /// bot.
    fn withhold_unless_own(&mut self, mut seen: Vec<PathBuf>) {
        let own = self.listed.iter().chain(&self.list.folders).chain(&self.list.installed);
        let on_the_way: HashSet<_> =
            own.chain(&self.searched).flat_map(|it| it.ancestors()).map(Path::to_owned).collect();
        while let Some(path) = seen.pop() {
            let target = path.canonicalize().unwrap_or_default();
            if self.list.folders.contains(&path) || self.list.installed.contains(&path) {
                continue;
            }
            if self.listed.contains(&target) {
                // This path is, or links to, one of the bot's files. Listing the path gives the
                // bot's snapshot a real file under that name.
                self.add_file(path);
            } else if self.list.folders.contains(&target) {
                self.list.folder_links.push(path);
            } else if self.neighbourhood.private.contains(&target) && !on_the_way.contains(&path) {
                self.list.rivals.insert(path);
            } else if !on_the_way.contains(&path) {
                self.list.withheld.insert(path);
            } else if !self.searched.contains(&path) {
                let listing = self.neighbourhood.listing(&path);
                seen.extend(listing.open.iter().filter(|it| !folder::is_litter(it)).cloned());
            }
        }
    }
}
