//! A worker's processes, held in a Windows job object. They are measured together and killed
//! together. Windows also kills them when the judge's handle to the job closes, however the judge
//! exits.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_SUSPEND_RESUME,
};

use super::checked;
use crate::os::Usage;

// Win32 can suspend only single threads. These two calls are not documented, but every version of
// Windows since XP has them.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtSuspendProcess(process: HANDLE) -> i32;
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// The Win32 structure `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for 256 process IDs.
#[repr(C)]
struct JobProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 256],
}

#[derive(Debug)]
pub(crate) struct Group {
    job: OwnedHandle,
    child: Child,
    paused: Vec<OwnedHandle>,
}

impl Group {
    /// Starts a command in a new job. The child does not receive Ctrl-C, which would make it look
    /// like a crashed bot.
    ///
    /// The child joins the job just after it starts. A worker starts no processes until it is asked
    /// to, so all its descendants are in the job. A tool such as a compiler could start a process
    /// before it joins.
    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        // SAFETY: the handle is new.
        let job = unsafe { owned(CreateJobObjectW(null(), null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: `limits` has the type and size that this information class requires.
        checked(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;

        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        let mut group = Self { job, child, paused: Vec::new() };
        // SAFETY: both handles are open.
        let assigned = checked(unsafe {
            AssignProcessToJobObject(group.job.as_raw_handle(), group.child.as_raw_handle())
        });
        // Assigning to the job fails if the child has already exited, which is not an error.
        if !group.has_ended()? {
            assigned?;
        }
        Ok(group)
    }

    pub(crate) fn usage(&self) -> Usage {
        let processes = self.processes(PROCESS_QUERY_LIMITED_INFORMATION);
        Usage { cpu: self.cpu_time(), ..Usage::of_all(processes.iter().map(usage_of)) }
    }

    /// The CPU time of the job's processes, including those that have ended.
    fn cpu_time(&self) -> Duration {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (job, size) = (self.job.as_raw_handle(), size_of_val(&account) as u32);
        let class = JobObjectBasicAccountingInformation;
        // SAFETY: `account` has the type and size that this information class requires. If the call
        // fails, the times stay at zero.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut account).cast(), size, null_mut())
        };
        Duration::from_nanos(100 * (account.TotalKernelTime + account.TotalUserTime).unsigned_abs())
    }

    /// Stops all the job's threads from running, until [`Self::resume`] is called.
    pub(crate) fn pause(&mut self) {
        self.paused = self.processes(PROCESS_SUSPEND_RESUME);
        for process in &self.paused {
            // SAFETY: the handle is open.
            unsafe { NtSuspendProcess(process.as_raw_handle()) };
        }
    }

    pub(crate) fn resume(&mut self) {
        for process in self.paused.drain(..) {
            // SAFETY: the handle is open.
            unsafe { NtResumeProcess(process.as_raw_handle()) };
        }
    }

    /// Opens each process of the job with the given access rights.
    fn processes(&self, access: u32) -> Vec<OwnedHandle> {
        let mut members = JobProcessList { assigned: 0, listed: 0, ids: [0; _] };
        let (job, size) = (self.job.as_raw_handle(), size_of_val(&members) as u32);
        // SAFETY: `members` has the layout and size that this information class requires. If the
        // job has too many processes, only some are listed.
        unsafe {
            QueryInformationJobObject(
                job,
                JobObjectBasicProcessIdList,
                (&raw mut members).cast(),
                size,
                null_mut(),
            )
        };
        let ids = members.ids.iter().take(members.listed as usize);
        // SAFETY: each handle is new.
        ids.filter_map(|&id| unsafe { owned(OpenProcess(access, 0, id as u32)) }.ok()).collect()
    }

    pub(crate) fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    /// Does nothing, because Windows has no signals. The Python adapter keeps its own time instead.
    #[expect(clippy::unused_self, reason = "every system has this method")]
    pub(crate) fn announce_timeout(&self) {}

    /// Kills every process in the job, and returns the child's exit status.
    pub(crate) fn kill(&mut self) -> io::Result<ExitStatus> {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.child.kill();
        self.child.wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// What a process uses, apart from its CPU time.
fn usage_of(process: &OwnedHandle) -> Usage {
    let (process, mut memory) = (process.as_raw_handle(), PROCESS_MEMORY_COUNTERS::default());
    // SAFETY: the handle is open, and `memory` has the given size. If the call fails, the memory
    // stays at zero.
    unsafe { GetProcessMemoryInfo(process, &raw mut memory, size_of_val(&memory) as u32) };
    let resident = memory.WorkingSetSize as u64;
    Usage { resident, has_threads: true, processes: 1, ..Usage::default() }
}

/// # Safety
///
/// `handle` must be null, or an open handle that no other value owns.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: the caller guarantees that the handle is null or has no other owner.
    unsafe { HandleOrNull::from_raw_handle(handle) }
        .try_into()
        .map_err(|_| io::Error::last_os_error())
}
