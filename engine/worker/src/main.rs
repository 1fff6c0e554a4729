//! The worker: the process in which a bot runs. A worker applies its own limits and sandbox, and
//! loads the plugin once. Each game runs in a separate process, so no state carries over between
//! games.

#[cfg(all(target_os = "linux", not(feature = "general-unix")))]
mod linux;
#[cfg(not(all(target_os = "linux", not(feature = "general-unix"))))]
mod no_sandbox;

use std::process::Command;
use std::{hint, io};

use reversi_arena::player::{End, Fault, LocalPlayer, Player, Seed};
use reversi_host::clocks;
use reversi_host::os::{self, Channel};
use reversi_host::protocol::{Spawns, WorkerRequest, WorkerResponse};
use reversi_strategy::{Side, abi};

#[cfg(all(target_os = "linux", not(feature = "general-unix")))]
use linux::Restrictions;
#[cfg(not(all(target_os = "linux", not(feature = "general-unix"))))]
use no_sandbox::Restrictions;

fn main() -> io::Result<()> {
    // SAFETY: this is the first call that the program makes.
    unsafe { os::run_worker(run) }
}

fn run(mut channel: Channel) -> io::Result<()> {
    let outcome = serve(&mut channel);
    if let Some(code) = outcome.as_ref().err().and_then(io::Error::raw_os_error) {
        channel.send(&WorkerResponse::Refused(code))?;
    }
    outcome
}

fn serve(channel: &mut Channel) -> io::Result<()> {
    let (mut readable, mut plugin, mut player) = (Vec::new(), None, None);
    let (mut restrictions, mut spawns) = (Restrictions::default(), Spawns::Nothing);
    while let Some(request) = channel.receive()? {
        match request {
            WorkerRequest::Allow(path) => readable.push(path.into()),
            WorkerRequest::Confine(confinement) => {
                restrictions = Restrictions::confine(&confinement, &readable, channel)?;
                spawns = confinement.spawns;
            }
            WorkerRequest::Load(path) => {
                let library = channel.library(path).ok_or_else(bad_request)?;
                // SAFETY: the library can do anything, and this process exists to contain the
                // damage.
                let loaded = unsafe { reversi_host::load_file(&library) };
                let description = loaded.map(|it| plugin.insert(it).description());
                respond(channel, description.map(WorkerResponse::Loaded))?;
            }
            WorkerRequest::Run(command) => {
                let (program, arguments) = command.split_first().ok_or_else(bad_request)?;
                let status = Command::new(program).args(arguments).status()?;
                channel.send(&WorkerResponse::Exited(os::raw_status(status)))?;
            }
            WorkerRequest::Open { game, goal, values } => {
                let (plugin, game) = plugin.zip(abi::decode_game(game)).ok_or_else(bad_request)?;
                let goal = abi::decode_goal(goal).ok_or_else(bad_request)?;
                // The first use of the rules examines the CPU, which each fork would do again.
                hint::black_box(game.start(0).placements());
                let opened = LocalPlayer::open(plugin, (game, goal), &values, clocks::IN_WORKER)
                    .map(|it| player = Some(it));
                respond(channel, opened.map(|()| WorkerResponse::Ready))?;
            }
            WorkerRequest::Start { side, seed } => {
                let player = player.as_mut().ok_or_else(bad_request)?;
                let mut game = || play(channel, player, Side::ALL[side], seed);
                // An interpreter makes its own fork, and none of the bot's code runs here.
                let status = if spawns == Spawns::Interpreter {
                    game().map(|()| 0)?
                } else {
                    os::play_in_child(|| restrictions.before_game().and_then(|()| game()))?
                };
                channel.send(&WorkerResponse::Exited(status))?;
            }
            // These requests reach the parent only if the game's process died between moves. The
            // judge has already been sent that process's exit status, so no response is needed.
            WorkerRequest::Choose(..) | WorkerRequest::Finish => {}
        }
    }
    Ok(())
}

fn play(channel: &mut Channel, player: &mut LocalPlayer, side: Side, seed: Seed) -> io::Result<()> {
    let started = player.start(side, seed);
    channel.listen();
    respond(channel, started.map(|()| WorkerResponse::Ready))?;
    while let Some(WorkerRequest::Choose(query, allowance)) = channel.receive()? {
        let answer = player.choose(&query.line().ok_or_else(bad_request)?, &allowance);
        let with_thinking = |answer| {
            let thinking = player.thinking().unwrap_or_default();
            WorkerResponse::Answer(answer, abi::CThinking::encode(thinking))
        };
        let response = answer.map(with_thinking);
        channel.listen();
        respond(channel, response)?;
        Restrictions::after_move();
    }
    player.finish();
    Ok(())
}

fn respond(channel: &mut Channel, outcome: Result<WorkerResponse, Fault>) -> io::Result<()> {
    channel.send(&outcome.unwrap_or_else(|fault| match fault {
        Fault::Bot(failure) if failure.is_survived => WorkerResponse::Erred(failure.reason),
        Fault::Bot(failure) => WorkerResponse::Failed(failure.end, failure.reason),
        fault => WorkerResponse::Failed(End::Crash, fault.to_string()),
    }))
}

fn bad_request() -> io::Error {
    io::Error::other("the worker process received an unexpected request")
}
