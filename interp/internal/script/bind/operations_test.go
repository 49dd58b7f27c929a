package bind

import (
	"testing"

	"example.org/rules/interp/internal/script/form"
)

func TestEveryOperationIsBoundAsItsSort(t *testing.T) {
	for name, op := range form.Operations {
		bound := operations[name]
		switch asExpr, asRule := bound.expr != nil, bound.rule != nil; {
		case (op.Sort == form.Ending || op.Sort == form.Hiding) && !asExpr && !asRule:
		case op.Sort == form.Rule && asRule && !asExpr:
		case op.Sort == form.Open && asExpr:
		case op.Sort < form.Rule && asExpr && !asRule:
		default:
			t.Errorf("%s makes a %v, but is bound as an expression: %v, and as a rule: %v", name, op.Sort, asExpr, asRule)
		}
	}
	for name := range operations {
		if _, ok := form.Operations[name]; !ok {
			t.Errorf("no form is called %s", name)
		}
	}
}
