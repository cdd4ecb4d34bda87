package organiser

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

const (
	kindsOfProgram = "an executable file, or a .py, .js or .jar"

	// maxSourceBytes is the size of the largest script that is searched for imports.
	maxSourceBytes = 1 << 20
)

var (
	// interpreters run the programs whose files often lack the executable bit.
	interpreters = map[string][]string{".py": {"python3"}, ".js": {"node"}, ".mjs": {"node"}, ".cjs": {"node"}, ".jar": {"java", "-jar"}}

	// notPrograms are never run, though a USB stick or an archive may have marked them executable.
	notPrograms = strings.Fields(".txt .md .pdf .docx .json .jsonl .csv .toml .yaml .ini .log .png .jpg .zip .so .dll .dylib .c .cpp .h .go .rs .java .class")

	pythonImport = regexp.MustCompile(`(?m)^[ \t]*(?:from[ \t]+\.?(\w+)|import[ \t]+([\w., \t]+))`)
	nodeImport   = regexp.MustCompile(`(?:require|from|import)[\s(]*["']\./([^"'/]+?)(?:\.[cm]?js)?["']`)
	readsInput   = regexp.MustCompile(`stdin|\binput\(|readFileSync\(0`)
	mainGuard    = regexp.MustCompile(`__name__\s*==|require\.main|import\.meta\.main`)
	definition   = regexp.MustCompile(`(?m)^(?:def |class |export |module\.exports)`)
	statement    = regexp.MustCompile(`(?m)^(?:(?:if|for|while|try|with|raise|await)\b|[\w.]*\()`)
)

// file is an entry of a folder of entrants.
type file struct {
	path, name string
	isFolder   bool
	command    []string // nil unless it can be run
	source     string   // of a script
	imports    []string // the names of the modules in source
}

func inspect(path string) file {
	f := file{path: path, name: filepath.Base(path)}
	extension := strings.ToLower(filepath.Ext(path))
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case info.IsDir():
		f.isFolder = true
	case !info.Mode().IsRegular(), slices.Contains(notPrograms, extension):
	case interpreters[extension] != nil:
		f.command = append(slices.Clone(interpreters[extension]), path)
		if extension != ".jar" && info.Size() <= maxSourceBytes {
			source, _ := os.ReadFile(path) // running it will show why it cannot be read
			f.source, f.imports = string(source), importsOf(string(source))
		}
	case info.Mode()&0o111 != 0, runtime.GOOS == "windows" && extension == ".exe":
		f.command = []string{path}
	}
	return f
}

func importsOf(source string) (modules []string) {
	for _, match := range pythonImport.FindAllStringSubmatch(source, -1) {
		for clause := range strings.SplitSeq(match[1]+match[2], ",") {
			module, _, _ := strings.Cut(strings.TrimSpace(clause), " ")
			modules = append(modules, module)
		}
	}
	for _, match := range nodeImport.FindAllStringSubmatch(source, -1) {
		modules = append(modules, match[1])
	}
	return modules
}

func (f file) stem() string {
	if f.isFolder {
		return f.name
	}
	return strings.TrimSuffix(f.name, filepath.Ext(f.name))
}

func (f file) isPython() bool { return strings.EqualFold(filepath.Ext(f.name), ".py") }

func (f file) uses(module file) bool {
	return f.path != module.path && module.source != "" && f.isPython() == module.isPython() && slices.Contains(f.imports, module.stem())
}

// importerIn returns the name of a file that imports f, or "".
func (f file) importerIn(files []file) string {
	if i := slices.IndexFunc(files, func(other file) bool { return other.uses(f) }); i >= 0 {
		return files[i].name
	}
	return ""
}

// modulesIn returns the paths of the files that f imports.
func (f file) modulesIn(files []file) (paths []string) {
	for _, module := range filter(files, f.uses) {
		paths = append(paths, module.path)
	}
	return paths
}

// whyNotAProgram returns nil for a file to enter. A script that another imports is one
// only if it also reads commands when it is run itself.
func (f file) whyNotAProgram(siblings []file) error {
	reads, importer := readsInput.MatchString(f.source), f.importerIn(siblings)
	switch {
	case f.command == nil:
		return errors.New("it is not a program: " + kindsOfProgram)
	case importer != "" && (!reads || !mainGuard.MatchString(f.source)):
		return fmt.Errorf("it is a module that %q imports", importer)
	case !reads && definition.MatchString(f.source) && !statement.MatchString(f.source):
		return errors.New("it is a module: it defines things, but runs nothing")
	}
	return nil
}
