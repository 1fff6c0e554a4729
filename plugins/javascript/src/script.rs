//! Runs JavaScript source code, and turns its exceptions into messages with a file and line.

use rquickjs::context::EvalOptions;
use rquickjs::function::IntoArgs;
use rquickjs::{CaughtError, Coerced, Ctx, Error, FromJs, Function, Object, Value};

use crate::memory;

/// The file name given to the adapter's own scripts. Their stack frames are left out of error
/// messages, since they would mean nothing to a bot's author.
const OWN: &str = "<reversi>";
/// The error that `QuickJS` throws when a script has used up its stack.
const OVERFLOW: &str = "RangeError: Maximum call stack size exceeded";

pub struct JsSource {
    pub name: String,
    pub source: String,
}

impl JsSource {
    pub fn own(source: &str) -> Self {
        Self { name: OWN.into(), source: source.into() }
    }

    pub fn new(name: &str, source: &str) -> Self {
        Self { name: name.into(), source: source.replace('\0', "\u{fffd}") }
    }

    /// Runs the source in non-strict mode, as a browser runs a plain script, and returns the value
    /// of its last statement.
    pub fn run<'js>(&self, ctx: &Ctx<'js>) -> rquickjs::Result<Value<'js>> {
        let mut options = EvalOptions::default();
        options.strict = false;
        options.filename = Some(self.name.clone());
        ctx.eval_with_options(self.source.as_str(), options)
    }
}

/// Calls the function `name` that `host.js` defines.
pub fn host<'js, T: FromJs<'js>>(
    ctx: &Ctx<'js>,
    name: &str,
    arguments: impl IntoArgs<'js>,
) -> rquickjs::Result<T> {
    ctx.globals().get::<_, Object>("__host")?.get::<_, Function>(name)?.call(arguments)
}

/// Formats a JavaScript error as one line, with the file and line in the bot's code where it was
/// thrown.
pub fn explain(ctx: &Ctx, error: Error) -> String {
    let text = |value: &Value| {
        value.get::<Coerced<String>>().map_or_else(|_| "an object".into(), |text| text.0)
    };
    match CaughtError::from_error(ctx, error) {
        CaughtError::Exception(exception) => {
            let (stack, message) =
                (exception.stack().unwrap_or_default(), text(exception.as_value()));
            let places: Vec<_> = stack.lines().filter_map(place_of).collect();
            // The last call of an endless recursion may be to any helper, so name a call that
            // repeats.
            let repeats = |place: &&String| places.iter().filter(|it| it == place).count() > 1;
            let recursive = places.iter().filter(repeats).min().filter(|_| message == OVERFLOW);
            format!("{}{message}", recursive.or(places.first()).map_or("", String::as_str))
        }
        CaughtError::Value(value) if value.is_null() && memory::take_failure() => {
            "InternalError: out of memory".into()
        }
        CaughtError::Value(value) => {
            let place: String = host(ctx, "placeOfThrow", ()).unwrap_or_default();
            format!("{place}the bot threw {}", text(&value))
        }
        CaughtError::Error(error) => error.to_string(),
    }
}

/// Extracts the file and line from a stack frame of the form `at name (file:line:column)` or `at
/// file:line:column`. Returns `None` for a frame in the adapter's own scripts.
fn place_of(frame: &str) -> Option<String> {
    let frame = frame.trim().strip_prefix("at ")?;
    let place = frame
        .strip_suffix(')')
        .and_then(|call| call.split_once(" ("))
        .map_or(frame, |(_, place)| place);
    let (file, line) = place.rsplit_once(':')?.0.rsplit_once(':')?;
    (file != OWN).then(|| format!("{file}, line {line}: "))
}
