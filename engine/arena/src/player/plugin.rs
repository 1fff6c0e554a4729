//! Validates and reads a plugin's table of functions, whichever edition of `reversi.h` the plugin
//! was built with.

use std::ffi::{CStr, c_char};
use std::{mem, ptr, slice};

use reversi_strategy::adapter::Native;
use reversi_strategy::{Strategy, abi, export};

use super::description::{Description, OptionInfo, OptionKind};
use super::fault::Fault;

/// A plugin that is loaded in this process. A plugin is never unloaded.
#[derive(Clone, Copy, Debug)]
pub struct Plugin {
    pub(super) table: &'static abi::PluginTable,
    pub(super) choose: abi::Choose,
}

impl Plugin {
    /// The plugin for a strategy that is linked into this program.
    #[expect(clippy::missing_panics_doc, reason = "our own tables are complete")]
    pub fn of<S: Strategy>() -> Self {
        Self::of_table(export::table::<Native<S>>()).expect("`export::table` fills every field")
    }

    /// Validates and copies the table that a plugin's `reversi_entry` function returned.
    ///
    /// A table from an older `reversi.h` is shorter than the engine's, and its missing fields are
    /// treated as null. The extra fields of a newer table are ignored.
    ///
    /// # Safety
    ///
    /// `table` must be null, or else the table and its functions must conform to some edition of
    /// `reversi.h` and stay valid until the process exits.
    pub unsafe fn of_entry(table: *const abi::PluginTable) -> Result<Self, Fault> {
        if table.is_null() {
            return Err(refusal("its `reversi_entry` returned null"));
        }
        // SAFETY: in every ABI version, the table's first field is the version number.
        let version = unsafe { table.cast::<u32>().read() };
        if version != abi::VERSION {
            return Err(Fault::crash(format!(
                "the plugin was built for ABI version {version}, but this engine has version {}: \
                 rebuild the plugin with this engine's reversi.h",
                abi::VERSION
            )));
        }
        // SAFETY: every table of this ABI version has the field `size`.
        let size = unsafe { (&raw const (*table).size).read() };
        if size < abi::PluginTable::FIRST_SIZE {
            return Err(refusal(
                "its table's `size` is too small; set it to sizeof(reversi_plugin)",
            ));
        }
        // SAFETY: zero is a valid value of every field, and both tables have the copied bytes.
        Self::of_table(unsafe {
            let mut own: abi::PluginTable = mem::zeroed();
            let known = size.min(size_of::<abi::PluginTable>());
            ptr::copy_nonoverlapping(table.cast::<u8>(), (&raw mut own).cast(), known);
            own
        })
    }

    fn of_table(table: abi::PluginTable) -> Result<Self, Fault> {
        let choose = table.choose.ok_or_else(|| refusal("its table has no `choose` function"))?;
        Ok(Self { table: Box::leak(Box::new(table)), choose })
    }

    /// The plugin's function for reporting its search statistics, if the plugin has that optional
    /// ability.
    pub(super) fn tell_thinking(&self) -> Option<abi::TellThinking> {
        // SAFETY: `THINKING` is a C string, and for that name `ability` returns null or a pointer
        // to a `ThinkingAbility`.
        let ability = unsafe {
            (self.table.ability?)(abi::THINKING.as_ptr()).cast::<abi::ThinkingAbility>().as_ref()
        };
        ability?.tell
    }

    /// Reads the plugin's summary, boards and options from its table.
    #[must_use]
    pub fn description(&self) -> Description {
        let text = |text: *const c_char| {
            // SAFETY: each text field of a plugin's table is null or a C string.
            (!text.is_null())
                .then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
        };
        let options = match self.table.options {
            options if options.is_null() => &[],
            // SAFETY: `options` points to `option_count` options, which are never freed.
            options => unsafe { slice::from_raw_parts(options, self.table.option_count) },
        };
        let options = options.iter().map(|option| OptionInfo {
            name: text(option.name).unwrap_or_default(),
            help: text(option.help).unwrap_or_default(),
            default: text(option.fallback),
            kind: match option.kind {
                abi::INTEGER => OptionKind::Integer(option.min, option.max),
                abi::NUMBER => OptionKind::Number,
                abi::FLAG => OptionKind::Flag,
                abi::PATH => OptionKind::Path,
                _ => OptionKind::Text,
            },
        });
        Description {
            about: text(self.table.about).unwrap_or_default(),
            options: options.collect(),
            games: self.table.games,
        }
    }
}

fn refusal(why: &str) -> Fault {
    Fault::crash(format!("the library is not a valid reversi plugin: {why}"))
}
