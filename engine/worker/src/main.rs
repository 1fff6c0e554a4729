//! The process in which a bot runs. It confines itself, loads the plugin once, and forks for each
//! game, so that no game sees what another left behind.

mod crash;
mod files;
mod filter;
mod gate;
mod limits;
mod process;
mod syscalls;

use std::io;
use std::path::PathBuf;

use reversi_arena::player::{End, Fault, Local, Player, Seed};
use reversi_host::Channel;
use reversi_host::protocol::{Request, Response};
use reversi_strategy::{Side, abi};

use crate::gate::Restriction;

fn main() -> io::Result<()> {
    let mut channel = process::take_channel()?;
    let outcome = serve(&mut channel);
    if let Some(code) = outcome.as_ref().err().and_then(io::Error::raw_os_error) {
        channel.send(&Response::Refused(code))?;
    }
    outcome
}

fn serve(channel: &mut Channel) -> io::Result<()> {
    let (mut readable, mut plugin, mut player) = (Vec::new(), None, None);
    let mut games_restrict_themselves = false;
    while let Some((request, descriptor)) = channel.receive_with()? {
        match request {
            Request::Allow(path) => readable.push(path.into()),
            Request::Confine { memory, sandbox, interpreter } => {
                limits::set(memory, sandbox)?;
                if memory.is_some() {
                    crash::report_lack_of_memory()?;
                }
                let mut gaps = Vec::new();
                let guard = if sandbox {
                    enter_sandbox(&readable, interpreter, &mut gaps)
                } else {
                    Restriction::Absent
                };
                games_restrict_themselves = matches!(guard, Restriction::Fixed);
                channel.send_with(&Response::Confined(gaps), guard.listener())?;
            }
            Request::Load => {
                let library = descriptor.ok_or_else(out_of_turn)?;
                // SAFETY: this process exists to bear whatever the library does.
                let loaded = unsafe { reversi_host::load(library.into()) };
                respond(
                    channel,
                    loaded.map(|it| Response::Loaded(plugin.insert(it).description())),
                )?;
            }
            Request::Open { game, values } => {
                let (plugin, game) = plugin.zip(abi::decode_game(game)).ok_or_else(out_of_turn)?;
                let opened = Local::open(plugin, game, &values).map(|it| player = Some(it));
                respond(channel, opened.map(|()| Response::Ready))?;
            }
            Request::Start { side, seed } => {
                let player = player.as_mut().ok_or_else(out_of_turn)?;
                let status = process::in_child(|| {
                    if games_restrict_themselves {
                        gate::restrict_game()?;
                    }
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

fn enter_sandbox(readable: &[PathBuf], interpreter: bool, gaps: &mut Vec<String>) -> Restriction {
    let signals = files::restrict(readable, gaps);
    syscalls::restrict(gaps);
    gate::restrict(interpreter, signals, gaps)
}

fn play(channel: &mut Channel, player: &mut Local, side: Side, seed: Seed) -> io::Result<()> {
    respond(channel, player.start(side, seed).map(|()| Response::Ready))?;
    loop {
        let response = match channel.receive_with()? {
            Some((Request::Choose(question), _)) => {
                player.choose(&question.line().ok_or_else(out_of_turn)?).map(Response::Answer)
            }
            Some((Request::Think, _)) => {
                player.thinking().map(|it| Response::Thinking(abi::Thinking::encode(it)))
            }
            _ => break,
        };
        respond(channel, response)?;
        crash::forget_failed_allocations();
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
