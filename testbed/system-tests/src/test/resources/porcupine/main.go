// Says of each exported history of a register whether Porcupine finds it linearizable.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/anishathalye/porcupine"
)

type record struct {
	Time    int64
	Process int
	Type    string
	F       string
	Value   [2]string
}

type access struct {
	write      bool
	key, value string
}

var register = porcupine.Model{
	Partition: func(history []porcupine.Operation) (parts [][]porcupine.Operation) {
		byKey := map[string][]porcupine.Operation{}
		for _, operation := range history {
			key := operation.Input.(access).key
			byKey[key] = append(byKey[key], operation)
		}
		for _, part := range byKey {
			parts = append(parts, part)
		}
		return parts
	},
	Init: func() any { return "" },
	Step: func(state, input, _ any) (bool, any) {
		made := input.(access)
		return made.write || made.value == state, made.value
	},
}

func operations(records []record) (history []porcupine.Operation) {
	sent, seen := map[[2]string]bool{}, map[[2]string]bool{}
	for _, each := range records {
		sent[each.Value] = sent[each.Value] || each.F == "write"
		seen[each.Value] = seen[each.Value] || each.F == "read"
	}
	began := map[int]int64{}
	for _, each := range records {
		made := access{each.F == "write", each.Value[0], each.Value[1]}
		if !sent[each.Value] {
			made.value = "" // Whatever the key held before the run.
		}
		switch {
		case each.Type == "invoke":
			began[each.Process] = each.Time
		case each.Type == "ok":
			history = append(history, porcupine.Operation{Input: made, Call: began[each.Process], Return: each.Time})
		case each.Type == "info" && made.write && seen[each.Value]:
			// An unknown write that nobody read can always come last, and only slows the search.
			history = append(history, porcupine.Operation{Input: made, Call: began[each.Process], Return: math.MaxInt64})
		}
	}
	return history
}

func main() {
	files, err := filepath.Glob(filepath.Join(os.Args[1], "*.json"))
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		var records []record
		text, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(text, &records)
		}
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(filepath.Base(file), porcupine.CheckOperationsTimeout(register, operations(records), time.Minute))
	}
}
