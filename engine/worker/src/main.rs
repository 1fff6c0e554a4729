//! The process in which a bot runs. It confines itself, loads the plugin once, and plays each game
//! apart, so that no game sees what another left behind.

#[cfg_attr(all(target_os = "linux", not(feature = "general-unix")), path = "linux/mod.rs")]
#[cfg_attr(not(all(target_os = "linux", not(feature = "general-unix"))), path = "unguarded.rs")]
mod guard;

use std::io;
use std::process::Command;

use reversi_arena::player::{End, Fault, Local, Player, Seed};
use reversi_host::os::{self, Channel};
use reversi_host::protocol::{Request, Response};
use reversi_strategy::{Side, abi};

use guard::Guard;

fn main() -> io::Result<()> {
    // SAFETY: the program begins with this.
    unsafe { os::run_worker(run) }
}

fn run(mut channel: Channel) -> io::Result<()> {
    let outcome = serve(&mut channel);
    if let Some(code) = outcome.as_ref().err().and_then(io::Error::raw_os_error) {
        channel.send(&Response::Refused(code))?;
    }
    outcome
}

fn serve(channel: &mut Channel) -> io::Result<()> {
    let (mut readable, mut plugin, mut player) = (Vec::new(), None, None);
    let mut guard = Guard::default();
    while let Some(request) = channel.receive()? {
        match request {
            Request::Allow(path) => readable.push(path.into()),
            Request::Confine(terms) => guard = Guard::confine(&terms, &readable, channel)?,
            Request::Load(path) => {
                let library = channel.library(path).ok_or_else(out_of_turn)?;
                // SAFETY: this process exists to bear whatever the library does.
                let loaded = unsafe { reversi_host::load_file(&library) };
                respond(
                    channel,
                    loaded.map(|it| Response::Loaded(plugin.insert(it).description())),
                )?;
            }
            Request::Run(command) => {
                let (program, arguments) = command.split_first().ok_or_else(out_of_turn)?;
                let status = Command::new(program).args(arguments).status()?;
                channel.send(&Response::Exited(os::raw_status(status)))?;
            }
            Request::Open { game, values } => {
                let (plugin, game) = plugin.zip(abi::decode_game(game)).ok_or_else(out_of_turn)?;
                let opened = Local::open(plugin, game, &values).map(|it| player = Some(it));
                respond(channel, opened.map(|()| Response::Ready))?;
            }
            Request::Start { side, seed } => {
                let player = player.as_mut().ok_or_else(out_of_turn)?;
                let status = os::play_apart(|| {
                    guard.before_game()?;
                    play(channel, player, Side::ALL[side], seed)
                })?;
                channel.send(&Response::Exited(status))?;
            }
            // The game's process died between moves. Its status is already on its way.
            Request::Choose(_) | Request::Think | Request::Finish => {}
        }
    }
    Ok(())
}

fn play(channel: &mut Channel, player: &mut Local, side: Side, seed: Seed) -> io::Result<()> {
    respond(channel, player.start(side, seed).map(|()| Response::Ready))?;
    loop {
        let response = match channel.receive()? {
            Some(Request::Choose(question)) => {
                player.choose(&question.line().ok_or_else(out_of_turn)?).map(Response::Answer)
            }
            Some(Request::Think) => {
                player.thinking().map(|it| Response::Thinking(abi::Thinking::encode(it)))
            }
            _ => break,
        };
        respond(channel, response)?;
        Guard::after_move();
    }
    player.finish();
    Ok(())
}

fn respond(channel: &mut Channel, outcome: Result<Response, Fault>) -> io::Result<()> {
    channel.send(&outcome.unwrap_or_else(|fault| match fault {
        Fault::Bot(failure) => Response::Failed(failure.end, failure.reason),
        fault => Response::Failed(End::Crash, fault.to_string()),
    }))
}

fn out_of_turn() -> io::Error {
    io::Error::other("the judge broke the protocol")
}
