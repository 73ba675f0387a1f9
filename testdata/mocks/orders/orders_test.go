package orders_test

import (
	"database/sql"
	"errors"
	"regexp"
	"testing"

	"github.com/DATA-DOG/go-sqlmock"
	"github.com/pashagolub/pgxmock/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"

	"fixtures.test/mocks/orders"
)

func verifiedDB(t *testing.T) (*sql.DB, sqlmock.Sqlmock) {
	db, m, err := sqlmock.New()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, m.ExpectationsWereMet()) })
	return db, m
}

type runner struct{ mock.Mock }

func (r *runner) Exec(statement string) { r.Called(statement) }
func (r *runner) Show(text string)      { r.Called(text) }

func TestCopies(t *testing.T) {
	db, m := verifiedDB(t)
	const total = "SELECT total_cents FROM orders WHERE id = $1"
	cancel := `UPDATE orders\s+SET state = 'cancelled' WHERE id = \?`
	m.ExpectQuery("^" + regexp.QuoteMeta(total) + "$")              // want `Query must get a copy of the code's own SQL`
	m.ExpectExec(cancel)                                            // want `Exec must get a copy`
	m.ExpectPrepare(cancel).ExpectExec()                            // want `Prepare must get a copy`
	m.ExpectExec(`UPDATE orders SET state = 'open' WHERE id = \$1`) // want `Exec must get a copy`

	pool, _ := pgxmock.NewPool()
	pool.ExpectPrepare("total", regexp.QuoteMeta(total)) // want `Prepare must get a copy`
	pool.ExpectBatch().ExpectExec(cancel)                // want `Exec must get a copy`
	assert.NoError(t, pool.ExpectationsWereMet())

	r := &runner{}
	r.On("Exec", total).Maybe() // want `Exec must get a copy`
	r.On("Show", "Select an order from the list").Maybe()
	require.NoError(t, orders.Cancel(db, 7))
}

const aliasOfTotal = orders.TotalQuery

func TestOtherStatements(t *testing.T) {
	db, m := verifiedDB(t)
	supplied := "UPDATE orders SET state = 'cancelled' WHERE id = ?"
	m.ExpectExec(regexp.QuoteMeta(supplied))
	m.ExpectExec("UPDATE orders")
	m.ExpectExec("DELETE FROM orders WHERE ")
	m.ExpectExec(regexp.QuoteMeta("CREATE TABLE orders (id INT)"))
	m.ExpectQuery(regexp.QuoteMeta(orders.TotalQuery))
	m.ExpectQuery(aliasOfTotal)
	require.NoError(t, orders.Apply(db, supplied))
}

func TestUnverifiedWrites(t *testing.T) {
	db, m, err := sqlmock.New()
	require.NoError(t, err)
	defer db.Close()
	m.ExpectBegin()                                                       // want `nothing verifies m, so the test passes if Begin is never called`
	m.ExpectExec("UPDATE").WillReturnResult(sqlmock.NewResult(0, 1))      // want `if Exec is never called`
	m.ExpectQuery("INSERT INTO log").WillReturnRows(sqlmock.NewRows(nil)) // want `if Query is never called`
	m.ExpectQuery("SELECT").WillReturnRows(sqlmock.NewRows(nil))
	prepared := m.ExpectPrepare("DELETE")
	prepared.ExpectExec().WithArgs(7) // want `nothing verifies m, so the test passes if Exec`
	m.ExpectClose()
	require.NoError(t, orders.Cancel(db, 7))
}

func TestUnverifiedPgx(t *testing.T) {
	pool, _ := pgxmock.NewPool()
	conn, _ := pgxmock.NewConn()
	pool.ExpectExec("UPDATE")
	conn.ExpectExec("UPDATE").WithArgs(pgxmock.AnyArg()).Times(2) // want `nothing verifies conn`
	conn.ExpectExec("DELETE").Maybe().Times(2)
	assert.NoError(t, pool.ExpectationsWereMet())
}

func TestResultIsChecked(t *testing.T) {
	db, m, _ := sqlmock.New()
	m.ExpectExec("UPDATE").WillReturnError(errors.New("down"))
	assert.Error(t, orders.Cancel(db, 7))

	m.ExpectBegin()
	m.ExpectQuery("FROM orders").WillReturnRows(sqlmock.NewRows([]string{"total_cents"}).AddRow(150))
	cents, _ := orders.Total(db, 7)
	assert.Equal(t, 150, cents)
}
