# What the tests need on macOS besides build.Brewfile. Their scripts use Bash 5 and GNU's tools.
brew "bash"
brew "coreutils"
brew "gnu-sed"
brew "googletest"
brew "grep"
brew "libarchive"
brew "libimobiledevice"
brew "llvm@19"
brew "micromamba"
cask "google-chrome" unless File.exist?("/Applications/Google Chrome.app")
