import pytest
import shop


@pytest.fixture(scope="module")
def shared_basket():
    yield shop.Basket(["tea"])


@pytest.fixture(params=[1, 2])
def money(request):
    return shop.Money(request.param)
