package app_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"html"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

// protocolWording matches a field's name, a route, and the words of HTTP and JSON.
var protocolWording = regexp.MustCompile(`"[a-zA-Z]+"|\b[a-z]+[A-Z]\w*|/v1/|\b(GET|POST|PATCH|DELETE|JSON|UTF-8|token|route|body|seq)\b`)

// onlyForPrograms is the starts of the refusals that no page can cause.
var onlyForPrograms = []string{
	`"detail"`, `"hosted"`, `"key"`, `"limit"`, `"moveMs"`, `"moves"`, `"names"`, `"paceMs"`, `"rule"`, `"skipped"`, `"what"`,
	`A seat is`, `A text message`, `Another bot is named`, `Only a bot can give`, `Open this route`,
	`Send JSON in text`, `The body must be`, `There is no such route`,
}

// sentencesIn returns the string literals of a file that are sentences, other than hints.
func sentencesIn(t *testing.T, source []byte) (sentences []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	hints := map[ast.Node]bool{}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if method, ok := node.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "WithHint" {
				hints[node.Args[0]] = true
			}
		case *ast.ValueSpec:
			if strings.HasSuffix(node.Names[0].Name, "Hint") && node.Values != nil {
				hints[node.Values[0]] = true
			}
		case *ast.KeyValueExpr:
			if key, ok := node.Key.(*ast.Ident); ok && (key.Name == "Hint" || key.Name == "Help") { // Help describes a metric
				hints[node.Value] = true
			}
		case *ast.BasicLit:
			if text, _ := strconv.Unquote(node.Value); !hints[node] && strings.HasSuffix(text, ".") {
				sentences = append(sentences, text)
			}
		}
	}
	return sentences
}

func TestNoRefusalThatAPageCanCauseHasTheProtocolsWording(t *testing.T) {
	t.Parallel()
	// The decoder refuses only what is malformed, and the rest are not the server's.
	skipped := regexp.MustCompile(`_test\.go$|^protocol/decode\.go|^internal/(cli|dev)/`)
	module, checked := os.DirFS("../../.."), 0
	check := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || skipped.MatchString(path) {
			return err
		}
		source, err := fs.ReadFile(module, path)
		for _, sentence := range sentencesIn(t, source) {
			checked++
			excused := slices.ContainsFunc(onlyForPrograms, func(start string) bool { return strings.HasPrefix(sentence, start) })
			if word := protocolWording.FindString(sentence); word != "" && !excused {
				t.Errorf("%s says %s in: %s\nMove that to WithHint, or list it in onlyForPrograms.", path, word, sentence)
			}
		}
		return err
	}
	for _, folder := range []string{"hub", "internal", "protocol", "room"} {
		want(t, "the error of reading "+folder, fs.WalkDir(module, folder, check), nil)
	}
	want(t, "sentences were found", checked > 100, true)
}

func TestABadLinkIsExplainedInPlainWords(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	north := site.Person("North")
	profile, tournament := "/p/"+north.Player.ID, "/t/"+site.StartTournament(north, `"entrants":["easy","random"],"games":1`).ID
	problem := regexp.MustCompile(`(?s)class="problem".*?<p>(.*?)</p>`)
	for _, path := range []string{
		profile + "?next=x", profile + "?show=x", profile + "?board=2x2-2", tournament + "?from=0", "/t?next=x", "/dashboard?span=x",
		"/leaderboard?page=0", "/leaderboard?page=101", "/leaderboard?lineLength=9", "/p/x", "/t/x", "/g/x", "/x",
	} {
		page := site.Request("GET", path, "")
		found := problem.FindStringSubmatch(page.Body)
		if page.Status/100 != 4 || found == nil || protocolWording.MatchString(html.UnescapeString(found[1])) {
			t.Errorf("%s gives %d, and says %q", path, page.Status, found[min(1, len(found)):])
		}
	}
}

func TestARefusalIsPlainAndItsHintIsForPrograms(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	north := site.Connect(site.Person("North"))
	refused := func(response testbed.Response) (refusal protocol.Error) {
		want(t, "the error of decoding", json.Unmarshal([]byte(response.Body), &refusal), nil)
		return refusal
	}
	start := func(fields string, maker testbed.Identity) protocol.Error {
		return refused(site.Request("POST", "/v1/tournaments", `{"entrants":["easy","hard"],`+fields+`}`, maker.Header()))
	}
	for hint, refusal := range map[string]protocol.Error{
		"GET /v1/bots":           north.Refused(protocol.NotFound, "create", "", `"O":"bot:long-gone"`),
		`"initialMs"`:            north.Refused(protocol.BadRequest, "seek", "", `"clock":{"initialMs":0,"incrementMs":0}`),
		"POST /v1/players and":   site.Connect(anonymous).Refused(protocol.Unauthorized, "create", "", ""),
		"from POST /v1/players.": start(`"games":2`, anonymous),
		`seed"`:                  start(`"seed":1e+30`, north.Identity),
		`"next"`:                 refused(site.Request("GET", "/v1/games?next=x", "")),
		"":                       start(`"openings":"{\"moves\":1}"`, north.Identity),
	} {
		if refusal.Message == "" || protocolWording.MatchString(refusal.Message) || !strings.Contains(refusal.Hint, hint) {
			t.Errorf("got %#v, want plain words and a hint with %s", refusal, hint)
		}
	}
}
