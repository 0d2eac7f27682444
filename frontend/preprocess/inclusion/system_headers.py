"""Tells which macros a header of POSIX or Linux may define, without reading it."""

from __future__ import annotations

_FOLDERS = tuple("arpa/ asm/ asm-generic/ bits/ gnu/ linux/ net/ netinet/ sys/".split())
_HEADERS = """aio cpio elf err execinfo fnmatch ftw glob grp iconv ifaddrs langinfo libintl link
    mntent mqueue netdb paths poll pty pwd regex search spawn syscall sysexits syslog tar termios
    ucontext ulimit utime utmp utmpx wordexp""".split()
# How the names of their macros start.
_PREFIXES = """AF_ AI_ ARCH_ AT_ BIG_ENDIAN BPF_ BYTE_ORDER CAP_ CLOCK_ CLONE_ CPU_ EAI_ EFD_ ELF
    EPOLL ETH_ EX_ F_ FALLOC_ FD_ FIO FNM_ FS_ FUTEX_ GLOB_ HWCAP IF_ IFF_ IN_ INADDR_ INET IO_
    IORING_ IOV_ IP_ IPC_ IPPROTO_ IPV6_ KERNEL_ LINUX_ LITTLE_ENDIAN LOCK_ LOG_ MADV_ MAP_ MAX MFD_
    MPOL_ MSG_ NI_ O_ PAGE PERF_ PF_ POLL POSIX_ PR_ PROT_ PTRACE_ REG_ RLIM RUSAGE_ S_ SCHED_ SCM_
    SEM_ SHM SIG SIOC SO_ SOCK_ SOL_ SYS_ TCP_ TIOC UDP_ UIO_ XATTR_""".split()


def may_define(header: str, macro: str) -> bool:
    """Any other header may define anything. The system's keep to their own families of names."""
    if not header.startswith(_FOLDERS) and header.removesuffix(".h") not in _HEADERS:
        return True
    own_prefix = header.removesuffix(".h").rpartition("/")[2].upper()  # KVM_ for <linux/kvm.h>
    return macro.startswith((*_PREFIXES, own_prefix)) or macro.endswith("_MAX")
