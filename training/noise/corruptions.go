package noise

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/internal/lex"
)

// What ends an operand, from the loosest to the tightest.
var (
	argumentEnds   = strings.Fields(", ; = += -= return -> {")
	conditionEnds  = append(strings.Fields("&& || ? :"), argumentEnds...)
	comparisonEnds = append(strings.Fields("== != < > <= >= instanceof"), conditionEnds...)
	termEnds       = append(strings.Fields("+ - * / %"), comparisonEnds...)
)

// rename puts another name of the context in a name's place. Of a few drawn it
// takes the most alike, as people confuse those.
func rename(role abstract.Role) corruption {
	return func(l *line, i int) []lex.Token {
		if abstract.RoleAt(l.code, i) != role || l.declares(i) {
			return nil
		}
		best, bestLikeness := -1, -1
		for range 24 {
			j := l.around(i)
			if j < 0 || l.code[j].Text == l.code[i].Text || abstract.RoleAt(l.code, j) != role ||
				(l.code[j-1].Text == ".") != (l.code[i-1].Text == ".") {
				continue
			}
			if likeness := abstract.Likeness(l.code[i].Text, l.code[j].Text); likeness > bestLikeness {
				best, bestLikeness = j, likeness
			}
		}
		if best < 0 {
			return nil
		}
		return l.replace(i, i+1, l.code[best])
	}
}

func (l *line) declares(i int) bool {
	return l.code[i-1].Kind == lex.Name || l.is(i-1, "int", "long", "double", "float", "boolean", "void", "char", "]")
}

// confusions are groups of tokens that can take each other's place.
var confusions = map[string][]string{}

func init() {
	for group := range strings.SplitSeq("== !=;== != < <= > >=;< <=;> >=;<= < >=;&& ||;+ -;+ - * / %;& | ^;++ --;= += -=;"+
		"true false;0 1;0 1 2;break continue;if while;int long;float double;min max", ";") {
		for text := range strings.FieldsSeq(group) {
			confusions[text] = append(confusions[text], slices.DeleteFunc(strings.Fields(group), func(s string) bool { return s == text })...)
		}
	}
}

func exchange(l *line, i int) []lex.Token {
	others := confusions[l.code[i].Text]
	typeArguments := l.is(i, "<", ">") && (abstract.RoleAt(l.code, i-1) == abstract.Type || l.is(i-1, "?", ">", "<", "]"))
	if others == nil || typeArguments || l.is(i, "=") && (l.declares(i-1) || l.random.IntN(6) > 0) {
		return nil
	}
	return l.replace(i, i+1, lex.Of(others[l.random.IntN(len(others))]))
}

// flatten puts a constant in the place of a short expression.
func flatten(l *line, i int) []lex.Token {
	end := l.reach(i+1, 1, argumentEnds...)
	if !l.is(i, "return", "=", ",", "(") || end == i+1 || end > i+9 || end == l.end || l.code[i+1].Kind != lex.Name || l.declares(end-1) {
		return nil
	}
	constants := []string{"null", "0", "true", "false"}
	return l.replace(i+1, end, lex.Of(constants[l.random.IntN(len(constants))]))
}

func dropArgument(l *line, i int) []lex.Token {
	end := l.reach(i+1, 1, ",")
	if !l.is(i, ",") || !l.is(l.reach(i, -1), "(") || end == l.end || end > i+9 || l.declares(end-1) {
		return nil
	}
	return l.replace(i, end)
}

// dropTerm removes one of the operators with an operand.
func dropTerm(operators ...string) corruption {
	return func(l *line, i int) []lex.Token {
		if !l.is(i, operators...) {
			return nil
		}
		from, to := l.operands(i)
		if from == i || to == i+1 || l.code[i+1].Kind == lex.String || l.code[i-1].Kind == lex.String {
			return nil
		}
		if l.is(i, "&&", "||") && l.random.IntN(2) == 0 {
			return l.replace(from, i+1)
		}
		return l.replace(i, to)
	}
}

// operands returns where the operands of the operator at i start and end.
func (l *line) operands(i int) (from, to int) {
	ends := termEnds
	switch {
	case l.is(i, ","):
		ends = argumentEnds
	case l.is(i, "&&", "||", ":"):
		ends = conditionEnds
	}
	return l.reach(i-1, -1, ends...) + 1, l.reach(i+1, 1, ends...)
}

func dropCall(l *line, i int) []lex.Token {
	end := l.reach(i+3, 1)
	if !l.is(i, ".") || !l.is(i+2, "(") || !l.is(end, ")") || end > i+6 || l.is(end+1, ";") && i == l.start+1 {
		return nil
	}
	return l.replace(i, end+1)
}

func dropNegation(l *line, i int) []lex.Token {
	if !l.is(i, "!") {
		return nil
	}
	return l.replace(i, i+1)
}

// unwrap leaves of a call only one of its arguments.
func unwrap(l *line, i int) []lex.Token {
	from, end := l.reach(i-1, -1, termEnds...)+1, l.reach(i+1, 1)
	if !l.is(i, "(") || l.code[i-1].Kind != lex.Name || from == l.start || !l.is(end, ")") || end == i+1 {
		return nil
	}
	comma := l.reach(i+1, 1, ",")
	if comma < end && l.reach(comma+1, 1, ",") == end && l.random.IntN(2) == 0 {
		return l.replace(from, end+1, l.code[comma+1:end]...)
	}
	return l.replace(from, end+1, l.code[i+1:comma]...)
}

func swap(l *line, i int) []lex.Token {
	if !l.is(i, ",", "-", "/", "%", ":") {
		return nil
	}
	from, to := l.operands(i)
	if from == i || to == i+1 || to == l.end || to-from > 12 || l.declares(to-1) {
		return nil
	}
	return l.replace(from, to, slices.Concat(l.code[i+1:to], l.code[i:i+1], l.code[from:i])...)
}

// addOffset puts an index or a bound off by one.
func addOffset(l *line, i int) []lex.Token {
	end := l.reach(i+1, 1, comparisonEnds...)
	if !l.is(i, "[", "<", "<=", ">=", "-", "+") || end == i+1 || !l.is(end, "]", ";", ")", ",") ||
		abstract.RoleAt(l.code, i+1) != abstract.Variable || l.code[i-1].Kind == lex.String {
		return nil
	}
	return l.replace(end, end, lex.Of([]string{"+", "-"}[l.random.IntN(2)]), lex.Of("1"))
}

func addNegation(l *line, i int) []lex.Token {
	if !l.is(i, "(") || !l.is(i-1, "if", "while") || l.is(i+1, "!") || !l.is(l.reach(i+1, 1, comparisonEnds...), ")") {
		return nil
	}
	return l.replace(i+1, i+1, lex.Of("!"))
}
