package powercut

import (
	"path/filepath"
	"strings"
	"sync"
	"unsafe"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// The file layer is SQLite's own, with each change to a file in a recorded folder also given
// to that folder's recorder. A sync is only recorded. Locks and shared memory are untouched.
var (
	systemVFS  uintptr
	recorders  sync.Map // folder to *recorder
	openFiles  sync.Map // sqlite3_file to *openFile
	layerSetUp sync.Once
)

type openFile struct {
	*recorder
	name        string
	system      *sqlite3.Tsqlite3_io_methods
	syncsFolder bool // with its next sync
}

// installLayer makes it the default of this process, so that the store needs no seam.
func installLayer() {
	tls := libc.NewTLS()
	defer tls.Close()
	systemVFS = sqlite3.Xsqlite3_vfs_find(tls, 0)
	layer := *at[sqlite3.Tsqlite3_vfs](systemVFS)
	layer.FzName = must(libc.CString("recorded"))
	layer.FxOpen, layer.FxDelete = cFunction(layerOpen), cFunction(layerDelete)
	if sqlite3.Xsqlite3_vfs_register(tls, cCopy(tls, layer), 1) != sqlite3.SQLITE_OK {
		panic("SQLite refused the file layer")
	}
}

func recorderOf(path uintptr) (r *recorder, name string) {
	folder, name := filepath.Split(libc.GoString(path))
	found, _ := recorders.Load(filepath.Clean(folder))
	r, _ = found.(*recorder)
	return r, name
}

func fileOf(file uintptr) *openFile {
	found, _ := openFiles.Load(file)
	return found.(*openFile)
}

func layerOpen(tls *libc.TLS, _, path, file uintptr, flags int32, outFlags uintptr) int32 {
	open := goFunction(layerOpen, at[sqlite3.Tsqlite3_vfs](systemVFS).FxOpen)
	code := open(tls, systemVFS, path, file, flags, outFlags)
	r, name := recorderOf(path)
	if code != sqlite3.SQLITE_OK || r == nil {
		return code
	}
	methods := &at[sqlite3.Tsqlite3_file](file).FpMethods
	// On Unix, SQLite syncs the folder with the first sync of a log that it may have created.
	newLog := flags&sqlite3.SQLITE_OPEN_CREATE != 0 && flags&sqlite3.SQLITE_OPEN_MAIN_DB == 0
	f := &openFile{r, name, at[sqlite3.Tsqlite3_io_methods](*methods), newLog}
	openFiles.Store(file, f)
	layer := *f.system
	layer.FxWrite, layer.FxTruncate, layer.FxSync = cFunction(layerWrite), cFunction(layerTruncate), cFunction(layerSync)
	layer.FxFileControl, layer.FxClose = cFunction(layerControl), cFunction(layerClose)
	*methods = cCopy(tls, layer)
	r.add(created{name})
	return code
}

func layerClose(tls *libc.TLS, file uintptr) int32 {
	defer libc.Xfree(tls, at[sqlite3.Tsqlite3_file](file).FpMethods)
	defer openFiles.Delete(file)
	return goFunction(layerClose, fileOf(file).system.FxClose)(tls, file)
}

func layerDelete(tls *libc.TLS, _, path uintptr, syncFolder int32) int32 {
	code := goFunction(layerDelete, at[sqlite3.Tsqlite3_vfs](systemVFS).FxDelete)(tls, systemVFS, path, 0)
	if r, name := recorderOf(path); code == sqlite3.SQLITE_OK && r != nil {
		r.add(deleted{name})
		if syncFolder != 0 {
			r.add(folderSynced{})
		}
	}
	return code
}

func layerWrite(tls *libc.TLS, file, data uintptr, size int32, offset int64) int32 {
	f := fileOf(file)
	f.add(written{f.name, int(offset), string(libc.GoBytes(data, int(size)))})
	return goFunction(layerWrite, f.system.FxWrite)(tls, file, data, size, offset)
}

func layerTruncate(tls *libc.TLS, file uintptr, size int64) int32 {
	f := fileOf(file)
	f.add(truncated{f.name, int(size)})
	return goFunction(layerTruncate, f.system.FxTruncate)(tls, file, size)
}

func layerSync(_ *libc.TLS, file uintptr, _ int32) int32 {
	f := fileOf(file)
	f.sync(f.name)
	if f.syncsFolder {
		f.add(folderSynced{})
		f.syncsFolder = false
	}
	return sqlite3.SQLITE_OK
}

// layerControl is shown each pragma before SQLite reads its value, which it can therefore replace.
func layerControl(tls *libc.TLS, file uintptr, operation int32, argument uintptr) int32 {
	f := fileOf(file)
	if operation == sqlite3.SQLITE_FCNTL_PRAGMA && f.synchronous != asTheStoreSets {
		words := at[struct{ result, name, value uintptr }](argument)
		if strings.EqualFold(libc.GoString(words.name), "synchronous") && words.value != 0 {
			copy(libc.GoBytes(words.value, 2), f.synchronous+"\x00")
		}
	}
	return goFunction(layerControl, f.system.FxFileControl)(tls, file, operation, argument)
}

// at reads an address in C's memory.
func at[T any](address uintptr) *T {
	return *(**T)(unsafe.Pointer(&address))
}

func cCopy[T any](tls *libc.TLS, value T) uintptr {
	address := libc.Xmalloc(tls, libc.Tsize_t(unsafe.Sizeof(value)))
	*at[T](address) = value
	return address
}

// cFunction takes a declared function, never a closure.
func cFunction[F any](function F) uintptr {
	return *(*uintptr)(unsafe.Pointer(&function))
}

// goFunction gives a C function the type of the first argument.
func goFunction[F any](_ F, function uintptr) F {
	return *(*F)(unsafe.Pointer(&function))
}
