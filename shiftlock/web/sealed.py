from fastapi import APIRouter

router = APIRouter(prefix="/c")
