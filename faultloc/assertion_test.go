package faultloc

import (
	"strings"
	"testing"

	"github.com/repaird/repaird/internal/java"
)

func TestOnlyCallsThatFeedTheAssertionCount(t *testing.T) {
	test := java.Parse("T.java", `class T { void t() {
		Price price = parse("3");
		Cart cart = new Cart<>(), other;
		Log log = openLog();
		cart.add(price);
		log.flush();
		assertTrue(cart.isOpen());
		assertEquals(3, cart.total());
		cart.clear();
	} }`)
	if got := strings.Join(Feeding(test, 8), " "); got != "Cart add assertEquals parse total" {
		t.Errorf("the calls are %s", got)
	}
}
