/** The function that this returns gives the seconds of CPU time that all threads have used since. */
export function cpuStopwatch(): () => number {
  const start = process.cpuUsage()
  return () => {
    const { user, system } = process.cpuUsage(start)
    return (user + system) / 1e6
  }
}
