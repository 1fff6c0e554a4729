//! Opening a library, and reading its table.

use std::error::Error;
use std::ffi::{CStr, c_char};
use std::{mem, slice};

use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
use reversi_strategy::adapter::Native;
use reversi_strategy::{Strategy, abi, export};

use crate::{Description, Fault, Image, Kind, OptionInfo};

/// A plugin in this process. It stays loaded for good, because unloading a library crashes when
/// its thread-local destructors run.
#[derive(Clone, Copy, Debug)]
pub struct Plugin {
    pub(crate) table: &'static abi::Plugin,
    pub(crate) choose: abi::Choose,
}

impl Plugin {
    /// Loads a library.
    ///
    /// # Errors
    ///
    /// If it cannot be loaded, or is no plugin for this ABI.
    ///
    /// # Safety
    ///
    /// The library's code runs in this process, and must keep to `reversi.h`.
    pub unsafe fn load(image: Image) -> Result<Self, Fault> {
        let path = image.path();
        // The loader knows a library by its path, so no later image may get this descriptor.
        mem::forget(image);
        // SAFETY: the caller vouches for the library's initialisers.
        let library =
            unsafe { Library::open(Some(&path), RTLD_NOW | RTLD_LOCAL) }.map_err(|error| {
                let cause = error.source().map_or_else(|| error.to_string(), ToString::to_string);
                let cause = cause.trim_start_matches(&format!("{path}: "));
                Fault::Crash(format!("it cannot be loaded as a shared library: {cause}"))
            })?;
        let library = mem::ManuallyDrop::new(library);

        // SAFETY: this is the entry's type in the header, and the library is never unloaded.
        let table = unsafe {
            let entry = library.get::<unsafe extern "C" fn() -> *const abi::Plugin>(abi::ENTRY);
            entry.map_err(|_| refusal("it exports no `reversi_entry`; is `export!` missing?"))?()
        };
        if table.is_null() {
            return Err(refusal("its `reversi_entry` returned null"));
        }
        // SAFETY: in every version, the table begins with the version.
        let version = unsafe { table.cast::<u32>().read() };
        if version != abi::VERSION {
            return Err(Fault::Crash(format!(
                "it was built for plugin ABI version {version}, and this engine has version {}",
                abi::VERSION
            )));
        }
        // SAFETY: a table of this version has these fields, and is never changed or freed.
        Self::of_table(unsafe { &*table })
    }

    /// The plugin for a strategy that is linked into this program.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "our own tables are complete")]
    pub fn of<S: Strategy>() -> Self {
        let table = Box::leak(Box::new(export::table::<Native<S>>()));
        Self::of_table(table).expect("`export::table` fills every field")
    }

    fn of_table(table: &'static abi::Plugin) -> Result<Self, Fault> {
        if table.size < size_of::<abi::Plugin>() {
            return Err(refusal("its table's `size` is not sizeof(reversi_plugin)"));
        }
        Ok(Self {
            table,
            choose: table.choose.ok_or_else(|| refusal("its table has no `choose`"))?,
        })
    }

    /// What the plugin says about itself.
    #[must_use]
    pub fn description(&self) -> Description {
        let text = |text: *const c_char| {
            // SAFETY: each text of a table is null or a C string.
            (!text.is_null())
                .then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
        };
        let options = match self.table.options {
            options if options.is_null() => &[],
            // SAFETY: the table has that many options, for good.
            options => unsafe { slice::from_raw_parts(options, self.table.option_count) },
        };
        let options = options.iter().map(|option| OptionInfo {
            name: text(option.name).unwrap_or_default(),
            help: text(option.help).unwrap_or_default(),
            default: text(option.fallback),
            kind: match option.kind {
                abi::INTEGER => Kind::Integer(option.min, option.max),
                abi::NUMBER => Kind::Number,
                abi::FLAG => Kind::Flag,
                abi::PATH => Kind::Path,
                _ => Kind::Text,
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
    Fault::Crash(format!("it is no reversi plugin: {why}"))
}
