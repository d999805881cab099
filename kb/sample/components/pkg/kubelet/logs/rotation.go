package logs

const keptFiles = 5

// Surplus is how many of a container's log files are to be deleted.
func Surplus(files int) int {
	if files < keptFiles {
		return 0
	}
	return files - keptFiles
}
